// The neighbour grid: see gpu/grid.h. The order of agents within a cell depends on thread timing,
// so whatever is summed over them must be an integer.
//
// A cell with more than GRID_CROWD agents shows only a sample of them, which bounds every loop.
// Each agent draws its own lot, so the sample depends neither on thread order nor on where in the
// cell it is. The sample is placed at the front of the cell's range, and the rest at the back.
#include "lib/random.glsl"

const uint GRID_CROWD = 128u;

layout(std430, binding = 4) buffer GridCounts { uint grid_counts[]; };
layout(std430, binding = 5) readonly buffer GridStarts { uint grid_starts[]; };
// Agents shown and hidden in each overfull cell. No two of those cells start within GRID_CROWD
// slots of each other, so start / GRID_CROWD is a unique index.
layout(std430, binding = 6) buffer GridSamples { uint grid_samples[]; };
layout(std430, binding = 7) writeonly buffer GridOldSamples { uvec2 grid_old_samples[]; };

void grid_count(uint cell) {
	atomicAdd(grid_counts[cell], 1u);
}

// The sorted slot of the agent that is now at `index`. `lot` is random, and keyed on the agent.
// It also leaves the counts and the spare samples at zero for the next step.
uint grid_place(uint index, uint cell, uint lot) {
	if (index % GRID_CROWD == 0u) {
		grid_old_samples[index / GRID_CROWD] = uvec2(0);
	}
	uint start = grid_starts[cell];
	uint count = grid_starts[cell + 1u] - start;
	uint rank = atomicAdd(grid_counts[cell], ~0u) - 1u;
	if (count > GRID_CROWD) {
		bool hidden = fraction(lot) * float(count) >= float(GRID_CROWD);
		rank = atomicAdd(grid_samples[start / GRID_CROWD * 2u + uint(hidden)], 1u);
		rank = hidden ? count - 1u - rank : rank;
	}
	return start + rank;
}

// The slots of the agents shown in the next stretch of cells from `cell` up to, but not including,
// `end`. Moves `cell` past that stretch: all the way, unless the cells are crowded.
uvec2 grid_walk(inout uint cell, uint end) {
	uvec2 slots = uvec2(grid_starts[cell], grid_starts[end]);
	if (slots.y - slots.x <= GRID_CROWD) {
		cell = end;
		return slots;
	}
	slots.y = grid_starts[++cell];
	if (slots.y - slots.x > GRID_CROWD) {
		// The limit is eleven standard deviations above the expected size of a sample.
		slots.y = slots.x + min(grid_samples[slots.x / GRID_CROWD * 2u], 2u * GRID_CROWD);
	}
	return slots;
}
