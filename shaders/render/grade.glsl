// What grade_ramps.comp and grade_look.comp share. A deck that plays alone is given as both decks.
#define DECKS DECK_COUNT
#include "render/compose.glsl"

// Highlights roll off by the sum of the picture and its glow, which differs from place to place. So
// a ramp is rolled off as it would be with a typical tint and glow, and the look then corrects that
// for the backdrop.
vec3 typical_glow(sampler2D glow) {
	vec4 sum = textureLod(glow, vec2(0.3, 0.35), 0.0);
	sum += textureLod(glow, vec2(0.5, 0.65), 0.0);
	sum += textureLod(glow, vec2(0.7, 0.35), 0.0);
	return sum.rgb / 3.0;
}

// The result's light leaves the glow out.
Finish finish_typical(vec3 light, sampler2D glow, vec4 look) {
	Finish f = finish(light, typical_glow(glow), look, 1.0);
	return Finish(light * look.x, f.scale, f.white);
}
