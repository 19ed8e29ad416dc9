// What compose.glsl does, for DECKS decks that are all on the raster path. Reads each deck's
// detail, canvas and graded ramp, and the look. A Raspberry Pi runs this for every pixel of the
// screen, so grade_ramps.comp and grade_look.comp have done whatever does not need the full size.
#include "render/constants.h"

layout(binding = 0) uniform sampler2D pictures[DECKS];
layout(binding = 2) uniform sampler2D look;
layout(binding = 8) uniform sampler2D details[DECKS];
layout(binding = 10) uniform sampler2D graded[DECKS];
#if DECKS > 1
// The factor from each deck's level to a row of the other deck's graded ramp.
layout(location = 0) uniform vec2 to_row;
#endif

// The look is stored in 16 bits, and this much more is taken off so that black stays black.
const float ROUNDING = 1.001;

vec3 deck_light(sampler2D ramp, vec2 levels, vec3 tint) {
	vec4 entry = texture(ramp, levels);
	vec3 root = entry.rgb + entry.a * tint;
	return root * root;
}

// Returns SRGB_FIT_SCALE times the sum of the light and SRGB_FIT_LIFT. `also_at` is the same
// place, and one texture is read there: see present_raster.frag.
vec3 lifted_light(vec2 at, vec2 also_at) {
	vec4 soft = texture(pictures[0], at);
	float level = texture(details[0], DECKS == 1 ? at : also_at).r + soft.a;
#if DECKS == 1
	vec3 light = deck_light(graded[0], vec2(level, 0.0), soft.rgb);
#else
	vec4 next_soft = texture(pictures[1], at);
	float next_level = texture(details[1], at).r + next_soft.a;
	vec3 light = deck_light(graded[0], vec2(level, next_level * to_row.y), soft.rgb) +
		deck_light(graded[1], vec2(next_level, level * to_row.x), next_soft.rgb);
#endif
	vec4 finish = texture(look, DECKS == 1 ? also_at : at);
	return light * finish.a + finish.rgb;
}

// The light that is seen at a place on the wall, 0..1, with the master brightness applied.
vec3 compose(vec2 at) {
	return max(lifted_light(at, at) / SRGB_FIT_SCALE - ROUNDING * SRGB_FIT_LIFT, 0.0);
}
