// The last pass, for decks that are all on the raster path. Reads each deck's detail, canvas and
// graded ramp, the look, and the flash limiter's decision; writes one screen's part of the wall.
// A Raspberry Pi spends more on this pass than on any other, so grade_ramps.comp and
// grade_look.comp have done whatever does not need the full size.
//
// PLAIN is for an sRGB screen with no mask, while the flash limiter holds nothing.
#include "render/constants.h"

layout(binding = 0) uniform sampler2D pictures[DECKS];
layout(binding = 2) uniform sampler2D look;
layout(binding = 8) uniform sampler2D details[DECKS];
layout(binding = 10) uniform sampler2D graded[DECKS];

#ifdef PLAIN
in vec2 on_wall;
in float dither_phase;
layout(location = 0) out vec4 colour;
#else
#include "render/limiter/hold.glsl"
#endif

vec3 deck_light(sampler2D ramp, vec2 levels, vec3 tint) {
	vec4 entry = texture(ramp, levels);
	vec3 root = entry.rgb + entry.a * tint;
	return root * root;
}

// Returns SRGB_FIT_SCALE times the sum of the light and SRGB_FIT_LIFT.
vec3 lifted_light() {
	vec4 soft = texture(pictures[0], on_wall);
	float level = texture(details[0], on_wall).r + soft.a;
#if DECKS == 1
	vec3 light = deck_light(graded[0], vec2(level, 0.0), soft.rgb);
#else
	vec4 next_soft = texture(pictures[1], on_wall);
	float next_level = texture(details[1], on_wall).r + next_soft.a;
	vec3 light = deck_light(graded[0], vec2(level, next_level), soft.rgb) +
		deck_light(graded[1], vec2(next_level, level), next_soft.rgb);
#endif
	vec4 finish = texture(look, on_wall);
	return light * finish.a + finish.rgb;
}

#ifdef PLAIN
// A little under one code value, so that black stays black.
const float DITHER_RANGE = 0.97 / 255.0;

void main() {
	const float OFFSET = pow(SRGB_FIT_SCALE * SRGB_FIT_LIFT, SRGB_FIT_POWER) + 0.5 * DITHER_RANGE;
	float dither = fract(dither_phase) * DITHER_RANGE - OFFSET;
	colour = vec4(pow(lifted_light(), vec3(SRGB_FIT_POWER)) + dither, 1.0);
}
#else
// The look is stored in 16 bits, and this much more is taken off so that black stays black.
const float ROUNDING = 1.001;

void main() {
	vec2 gain = screen_gain();
	vec3 light = max(lifted_light() / SRGB_FIT_SCALE - ROUNDING * SRGB_FIT_LIFT, 0.0);
	write_light(with_held(light * gain.x + gain.y, gain));
}
#endif
