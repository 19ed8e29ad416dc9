// Reads the birds; writes their two halves in grid order, and the next share to show.
#include "gpu/grid.glsl"
#include "lib/items.glsl"
#include "sim/murmuration/murmuration.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict writeonly buffer Bodies { uvec4 bodies[]; };
layout(std430, binding = 2) restrict writeonly buffer States { uvec4 states[]; };

void main() {
	uint index = item_index();
	if (index == 0u) {
		thinning_adapt(u.thinning, u.agents);
	}
	if (index < u.agents) {
		uvec4 state = agents[2u * index];
		uvec4 body = agents[2u * index + 1u];
		uint cell = next_cell(uintBitsToFloat(body.xyz), cell_size(0u), body.w);
		uint slot = grid_place(index, cell, hash(body.w, ~u.key));
		bodies[slot] = body;
		states[slot] = state;
	}
}
