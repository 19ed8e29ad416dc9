// Counts agents into the neighbour grid, places them in it, and searches it: see src/gpu/grid.h.
// The order of agents within a cell depends on thread timing, so a sum over them must be of
// integers.
//
// A cell with more than GRID_CROWD agents shows only a sample of them, which bounds every loop.
// Each agent's own random number decides whether it is shown, so the sample depends neither on
// thread order nor on position. The sample is at the front of the cell's range, and the rest at the
// back.
#include "lib/random.glsl"

layout(std430, binding = 4) buffer GridCounts { uint grid_counts[]; };
layout(std430, binding = 5) readonly buffer GridStarts { uint grid_starts[]; };
// The numbers shown and hidden in each crowded cell. No two of those cells start within
// GRID_CROWD slots of each other, so start / GRID_CROWD is a unique index.
layout(std430, binding = 6) buffer GridSamples { uint grid_samples[]; };

void grid_count(uint cell) {
	atomicAdd(grid_counts[cell], 1u);
}

// A Mali counts every block that is declared, so a pass that has none to spare defines this.
#ifndef GRID_NO_PLACING
layout(std430, binding = 7) writeonly buffer GridOldSamples { uvec2 grid_old_samples[]; };

// Returns the sorted slot of the agent that is now at `index`. `random_bits` must depend only on
// the agent and the step. It also leaves the counts and the other samples at zero for the next
// step.
uint grid_place(uint index, uint cell, uint random_bits) {
	if (index % GRID_CROWD == 0u) {
		grid_old_samples[index / GRID_CROWD] = uvec2(0);
	}
	uint start = grid_starts[cell];
	uint count = grid_starts[cell + 1u] - start;
	uint rank = atomicAdd(grid_counts[cell], ~0u) - 1u;
	if (count > GRID_CROWD) {
		bool hidden = fraction(random_bits) * float(count) >= float(GRID_CROWD);
		rank = atomicAdd(grid_samples[start / GRID_CROWD * 2u + uint(hidden)], 1u);
		rank = hidden ? count - 1u - rank : rank;
	}
	return start + rank;
}
#endif

// Returns the range of slots of the agents that are shown in the next run of cells, and moves
// `cell` past that run. The run reaches up to `end`, or is a single cell if those cells are
// crowded.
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
