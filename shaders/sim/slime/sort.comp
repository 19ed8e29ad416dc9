// Sorts the agents by tile, which changes no result but makes later steps faster. Reads the agents
// and each tile's first slot, which it advances. Writes the sorted agents.
//
// With GATHER, each thread places several agents. A group's agents fall in few tiles, so the group
// ranks them in a hash table in shared memory, and then reserves each tile's slots with one atomic.
// This variant also writes the centre of the window for each group of the move pass.
//
// With PENS, each agent takes its pen along: see strokes.comp.
#include "lib/items.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec2 agents[]; };
layout(std430, binding = 2) restrict buffer Starts { uint starts[]; };
layout(std430, binding = 3) restrict writeonly buffer WindowCentres { uvec2 window_centres[]; };
layout(std430, binding = 4) restrict writeonly buffer Sorted { uvec2 sorted[]; };

uint tile_of(uvec2 agent) {
	return cell_index(cell_of(agent)) / SLIME_TILE_CELLS;
}

#ifdef GATHER

// The first tile, and the number of tiles, whose agents this run of the pass places.
layout(location = 0) uniform uvec2 part;

const uint BATCH = SLIME_GATHER_BATCH;
const uint GROUP_AGENTS = BATCH * uint(GROUP_SIZE);
const uint ENTRY_BITS = 9u;
const uint ENTRIES = 1u << ENTRY_BITS;
// Marks an empty entry of the table, and an agent whose tile got no entry.
const uint NONE = 0xffffffffu;

shared uint entry_tiles[ENTRIES];
// This counts the group's agents in the entry's tile, and later holds their first slot.
shared uint entry_slots[ENTRIES];

void main() {
	uint lane = gl_LocalInvocationIndex;
	uint first = group_index() * GROUP_AGENTS + lane;
	uvec2 batch[BATCH];
	for (uint i = 0u; i < BATCH; i++) {
		batch[i] = agents[min(first + i * uint(GROUP_SIZE), u.agents - 1u)];
	}
	for (uint entry = lane; entry < ENTRIES; entry += uint(GROUP_SIZE)) {
		entry_tiles[entry] = NONE;
		entry_slots[entry] = 0u;
	}
	barrier();

	// Each agent gets an entry and its rank in that entry, or else NONE and its final slot.
	uvec2 ranks[BATCH];
	for (uint i = 0u; i < BATCH; i++) {
		ranks[i] = uvec2(NONE);
		uint tile = tile_of(batch[i]);
		if (first + i * uint(GROUP_SIZE) < u.agents && tile - part.x < part.y) {
			uint entry = tile * 0x9e3779b1u >> (32u - ENTRY_BITS);
			uint owner = atomicCompSwap(entry_tiles[entry], NONE, tile);
			if (owner == NONE || owner == tile) {
				ranks[i] = uvec2(entry, atomicAdd(entry_slots[entry], 1u));
			} else {
				ranks[i].y = atomicAdd(starts[tile], 1u);
			}
		}
	}
	barrier();
	for (uint entry = lane; entry < ENTRIES; entry += uint(GROUP_SIZE)) {
		if (entry_tiles[entry] != NONE) {
			entry_slots[entry] = atomicAdd(starts[entry_tiles[entry]], entry_slots[entry]);
		}
	}
	barrier();

	for (uint i = 0u; i < BATCH; i++) {
		uint entry = ranks[i].x;
		uint slot = ranks[i].y + (entry == NONE ? 0u : entry_slots[entry % ENTRIES]);
		if (slot != NONE) {
			sorted[slot] = batch[i];
		}
		if (slot % GROUP_AGENTS == GROUP_AGENTS / 2u) {
			uvec2 corner = cell_of(batch[i]) & ~(uvec2(SLIME_TILE_WIDTH, SLIME_STRIP_HEIGHT) - 1u);
			window_centres[slot / GROUP_AGENTS] = corner + uvec2(0u, SLIME_STRIP_HEIGHT / 2u);
		}
	}
}

#else

#ifdef PENS
layout(std430, binding = 5) restrict readonly buffer Pens { uint pens[]; };
layout(std430, binding = 6) restrict writeonly buffer SortedPens { uint sorted_pens[]; };
#endif

void main() {
	if (item_index() < u.agents) {
		uvec2 agent = agents[item_index()];
		uint slot = atomicAdd(starts[tile_of(agent)], 1u);
		sorted[slot] = agent;
#ifdef PENS
		sorted_pens[slot] = pens[item_index()];
#endif
	}
}

#endif
