// Writes the first runners and taggers, scattered at random, and marks the occupied cells.
#include "sim/tag/tag.glsl"

void main() {
	uint id = item_index();
	uvec2 place = uvec2(hash(id, u.key), hash(~id, u.key));
	if (id < u.agents) {
		runners[id] = uvec4(place, 0u, id);
		occupied[cell_of(place)] = 1u;
	} else if (id - u.agents < uint(u.taggers)) {
		// The taggers' rests end at different times.
		float since_catch = p.rest * fraction(hash(place.x));
		taggers[id - u.agents] =
			Tagger(place, TAG_NOBODY, 0.0, vec2(0), since_catch, place.x, place.y, id);
	}
}
