// The last pass, unless every deck is on the raster path.
// Reads the decks and the flash limiter's decision; writes one screen's part of the wall.
#include "render/compose.glsl"
#include "render/limiter/hold.glsl"

void main() {
	vec2 gain = screen_gain();
	write_light(with_held(compose_scaled(on_wall, vec2(master * gain.x, gain.y)), gain));
}
