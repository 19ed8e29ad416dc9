// The last pass, and the only one at the screen's size.
// Reads the decks and the flash limiter's decision; writes one screen's part of the wall.
#include "render/compose.glsl"
#include "render/limiter/state.glsl"
#include "render/screen.glsl"

layout(std140, binding = BLOCK_STEP) uniform Decision { State state; };
// The share of the picture that comes from the history, which is an earlier frame.
layout(binding = 4) uniform sampler2D hold;
layout(binding = 5) uniform sampler2D history;

void main() {
	vec2 gain = screen_gain();
	vec3 light = compose_scaled(on_wall, vec2(master * gain.x, gain.y));
	if (state.holding != 0) {
		vec3 earlier = textureLod(history, min(on_wall * state.scale, state.last), 0.0).rgb;
		light = mix(light, earlier * gain.x + gain.y, textureLod(hold, on_wall, 0.0).r);
	}
	write_light(light);
}
