// Reads agents, each a cell and an id. Counts them into the grid.
#include "gpu/grid.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Agents { uvec2 agents[]; };

void main() {
	if (gl_GlobalInvocationID.x < uint(agents.length())) {
		grid_count(agents[gl_GlobalInvocationID.x].x);
	}
}
