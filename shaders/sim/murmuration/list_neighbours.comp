// Renews the neighbour lists of the birds whose turn it is, or of all of them if they are empty.
// Reads the birds by id, and the grid. Writes the lists, and adds the search's cost to the tally.
#include "lib/items.glsl"
#include "sim/murmuration/neighbour_list.glsl"
#include "sim/murmuration/search.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };

void main() {
	uint turns = u.lists_empty ? 1u : SEARCH_TURNS;
	uint id = item_index() * turns + u.step / SORT_INTERVAL % SEARCH_TURNS;
	if (id >= u.agents) {
		return;
	}
	vec3 position = uintBitsToFloat(agents[2u * id + 1u].xyz);
	uint keys[NEAREST_BIRDS + 1];
	uint looked_at = find_nearest(position, unit(unpack_flight(agents[2u * id]).velocity), keys);
	thinning_tally(id, looked_at * turns);
	ivec3 home = ivec3(floor(position * (1.0 / cell_size(1u))));
	uint ids[NEAREST_BIRDS] = uint[](0u, 0u, 0u, 0u, 0u, 0u, 0u);
	for (int i = 0; i < NEAREST_BIRDS; i++) {
		bool found = is_neighbour(keys[i], keys[NEAREST_BIRDS]);
		uint entry = found ? positions[key_slot(keys[i], home)].w + 1u : 0u;
		for (int j = NEAREST_BIRDS - 1; j > 0; j--) {
			ids[j] = max(ids[j], min(ids[j - 1], entry));
		}
		ids[0] = max(ids[0], entry);
	}
	lists[id].ids = ids;
	lists[id].searched =
		keys[NEAREST_BIRDS - 1] >= KEY_NONE ? float(SEARCH_CELLS) * cell_size(1u) : 0.0;
}
