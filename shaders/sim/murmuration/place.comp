// Sorts the birds into the neighbour grid. Reads the birds and the cells' ranges. Writes the two
// halves of each bird in grid order, and the share of the birds that the next grid shows.
#include "gpu/grid.glsl"
#include "lib/items.glsl"
#include "sim/murmuration/murmuration.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict writeonly buffer Positions { uvec4 positions[]; };
layout(std430, binding = 2) restrict writeonly buffer Flights { uvec4 flights[]; };

void main() {
	uint index = item_index();
	// A change in the number of birds searches for no neighbours, so it has no cost to adapt to.
	if (index == 0u && u.previous_agents == 0u) {
		thinning_adapt(u.thinning, u.agents);
	}
	if (index < u.agents) {
		uvec4 flight = agents[2u * index];
		uvec4 position_id = agents[2u * index + 1u];
		uint cell = next_cell(uintBitsToFloat(position_id.xyz), cell_size(0u), position_id.w);
		uint slot = grid_place(index, cell, hash(position_id.w, ~u.key));
		positions[slot] = position_id;
		flights[slot] = flight;
	}
}
