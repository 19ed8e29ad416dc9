// What grade_ramps.comp and grade_look.comp share. A deck that plays alone is given as both decks.
#define DECKS DECK_COUNT
#include "render/compose.glsl"

// A ramp is rolled off as it would be with this tint. The look corrects that for the backdrop.
const vec3 TYPICAL_TINT = vec3(0.7);

Finish finish_entry(vec4 entry, vec4 look) {
	return finish(light_of_entry(entry, TYPICAL_TINT), vec3(0), look, 1.0);
}
