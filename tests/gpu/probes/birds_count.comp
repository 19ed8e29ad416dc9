// Reads the birds; counts them into the grid, as the fly pass would have.
#include "sim/murmuration/neighbours.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Agents { uvec4 agents[]; };

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < u.agents) {
		grid_count(cell_of(uintBitsToFloat(agents[2u * index + 1u].xyz), cell_size(0u)));
	}
}
