// The last pass, for decks that are all on the raster path.
// Reads the decks and the flash limiter's decision; writes one screen's part of the wall.
//
// PLAIN is for an sRGB screen with no mask, while the flash limiter holds nothing.
#include "render/compose_graded.glsl"

#ifdef PLAIN
in vec2 on_wall;
in float dither_phase;
layout(location = 0) out vec4 colour;

// A little under one code value, so that black stays black.
const float DITHER_RANGE = 0.97 / 255.0;

void main() {
	const float OFFSET = pow(SRGB_FIT_SCALE * SRGB_FIT_LIFT, SRGB_FIT_POWER) + 0.5 * DITHER_RANGE;
	float dither = fract(dither_phase) * DITHER_RANGE - OFFSET;
	// The dither is negative, so this changes nothing. It makes a Pi's compiler work the dither out
	// in the idle slots between texture reads, which shortens the shader by up to an eighth.
	vec2 same_place = vec2(max(on_wall.x, dither), on_wall.y);
	colour = vec4(pow(lifted_light(on_wall, same_place), vec3(SRGB_FIT_POWER)) + dither, 1.0);
}
#else
#include "render/limiter/hold.glsl"

void main() {
	vec2 gain = screen_gain();
	write_light(with_held(compose(on_wall) * gain.x + gain.y, gain));
}
#endif
