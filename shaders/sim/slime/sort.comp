// Reads the agents; writes them in tile order, which only makes later steps faster.
// Uses up the tiles' starts. With GATHER, also writes the home of each group of the move pass.
#include "lib/items.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec2 agents[]; };
layout(std430, binding = 2) restrict buffer Starts { uint starts[]; };
layout(std430, binding = 3) restrict writeonly buffer Homes { uvec2 homes[]; };
layout(std430, binding = 4) restrict writeonly buffer Sorted { uvec2 sorted[]; };

void main() {
	if (item_index() >= u.agents) {
		return;
	}
	uvec2 agent = agents[item_index()];
	uvec2 cell = cell_of(agent);
	uint slot = atomicAdd(starts[cell_index(cell) / TILE_CELLS], 1u);
	sorted[slot] = agent;
#ifdef GATHER
	const uint CHUNK = GATHER * uint(GROUP_SIZE);
	if (slot % CHUNK == CHUNK / 2u) {
		homes[slot / CHUNK] = uvec2(cell.x & ~7u, cell.y / STRIP_HEIGHT * STRIP_HEIGHT + 16u);
	}
#endif
}
