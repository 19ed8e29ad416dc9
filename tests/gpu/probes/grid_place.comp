// Reads agents, each a cell and an id. Writes them in grid order.
#include "gpu/grid.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Agents { uvec2 agents[]; };
layout(std430, binding = 1) writeonly buffer Sorted { uvec2 sorted[]; };
layout(location = 0) uniform uint key;

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < uint(agents.length())) {
		uvec2 agent = agents[index];
		sorted[grid_place(index, agent.x, hash(agent.y, key))] = agent;
	}
}
