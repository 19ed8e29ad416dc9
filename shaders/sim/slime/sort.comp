// Reads the agents; writes them in tile order, which only makes later steps faster.
// Uses up the tiles' starts.
//
// With GATHER, each thread places that many agents. A group's agents fall in few tiles, so it ranks
// them in a table in shared memory and then takes each tile's slots with one atomic. It also writes
// the home of each group of the move pass.
#include "lib/items.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec2 agents[]; };
layout(std430, binding = 2) restrict buffer Starts { uint starts[]; };
layout(std430, binding = 3) restrict writeonly buffer Homes { uvec2 homes[]; };
layout(std430, binding = 4) restrict writeonly buffer Sorted { uvec2 sorted[]; };

uint tile_of(uvec2 agent) {
	return cell_index(cell_of(agent)) / TILE_CELLS;
}

#ifdef GATHER

// The first tile, and the number of tiles, whose agents this run of the pass places.
layout(location = 0) uniform uvec2 part;

const uint CHUNK = GATHER * uint(GROUP_SIZE);
const uint ENTRY_BITS = 9u;
const uint ENTRIES = 1u << ENTRY_BITS;
// An empty entry, and the entry of an agent whose tile found none.
const uint NONE = 0xffffffffu;

shared uint entry_tiles[ENTRIES];
// First the agents in that tile, and then the first slot that they were given.
shared uint entry_slots[ENTRIES];

void main() {
	uint lane = gl_LocalInvocationIndex;
	uint first = group_index() * CHUNK + lane;
	uvec2 own[GATHER];
	for (uint i = 0u; i < GATHER; i++) {
		own[i] = agents[min(first + i * uint(GROUP_SIZE), u.agents - 1u)];
	}
	for (uint entry = lane; entry < ENTRIES; entry += uint(GROUP_SIZE)) {
		entry_tiles[entry] = NONE;
		entry_slots[entry] = 0u;
	}
	barrier();

	// An entry, and a rank in it; or NONE, and a slot.
	uvec2 tickets[GATHER];
	for (uint i = 0u; i < GATHER; i++) {
		tickets[i] = uvec2(NONE);
		uint tile = tile_of(own[i]);
		if (first + i * uint(GROUP_SIZE) < u.agents && tile - part.x < part.y) {
			uint entry = tile * 0x9e3779b1u >> (32u - ENTRY_BITS);
			uint owner = atomicCompSwap(entry_tiles[entry], NONE, tile);
			if (owner == NONE || owner == tile) {
				tickets[i] = uvec2(entry, atomicAdd(entry_slots[entry], 1u));
			} else {
				tickets[i].y = atomicAdd(starts[tile], 1u);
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

	for (uint i = 0u; i < GATHER; i++) {
		uint entry = tickets[i].x;
		uint slot = tickets[i].y + (entry == NONE ? 0u : entry_slots[entry % ENTRIES]);
		if (slot != NONE) {
			sorted[slot] = own[i];
		}
		if (slot % CHUNK == CHUNK / 2u) {
			uvec2 corner = cell_of(own[i]) & ~uvec2(7u, STRIP_HEIGHT - 1u);
			homes[slot / CHUNK] = corner + uvec2(0u, STRIP_HEIGHT / 2u);
		}
	}
}

#else

void main() {
	if (item_index() < u.agents) {
		uvec2 agent = agents[item_index()];
		sorted[atomicAdd(starts[tile_of(agent)], 1u)] = agent;
	}
}

#endif
