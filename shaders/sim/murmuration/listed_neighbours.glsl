// Sums what a bird sees of the neighbours in its list, as part of fly.comp. Reads the birds of the
// step before, by id. Reads the lists, and writes their surroundings.
#include "sim/murmuration/neighbour_list.glsl"
#include "sim/murmuration/neighbour_sums.glsl"

layout(std430, binding = 1) restrict readonly buffer OldAgents { uvec4 old_agents[]; };

// The seconds over which a bird's surroundings are smoothed.
const float SURROUNDINGS_LAG = 0.8;

void smooth_surroundings(uint id, Neighbours found) {
	vec3 bearing = vec3(found.bearings.xyz) / (FIXED_POINT * max(float(found.bearings.w), 1.0));
	vec4 before = surroundings_of(id);
	vec4 now = mix(before, vec4(bearing, found.reach), before.w > 0.0 ? DT / SURROUNDINGS_LAG : 1.0);
	lists[id].surroundings = uvec2(packHalf2x16(now.xy), packHalf2x16(now.zw));
}

Neighbours listed_neighbours(uint id, vec3 position, Flight flight) {
	Neighbours found = Neighbours(ivec4(0), ivec4(0), ivec3(0), 0u, lists[id].searched, 0u);
	for (int i = 0; i < NEAREST_BIRDS; i++) {
		// The test leaves out empty entries, and birds that have been dropped since the search.
		uint other = lists[id].ids[i] - 1u;
		if (other < u.agents) {
			vec3 offset = uintBitsToFloat(old_agents[2u * other + 1u].xyz) - position;
			add_neighbour(found, unpack_flight(old_agents[2u * other]), offset, flight.velocity,
				nearest_room(), bvec3(true));
		}
	}
	// A bird that has just been added keeps its parent's reach until its own first search.
	found.reach = found.reach > 0.0 ? found.reach : flight.reach;
	smooth_surroundings(id, found);
	return found;
}
