// Reads the boids in grid order. Each searches as a scout, and so adds to the grid's tally.
#include "sim/boids/neighbours.glsl"

layout(local_size_x = GROUP_SIZE) in;

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < u.agents) {
		look_around(bodies[index].xy, unit(bodies[index].zw), 0u);
	}
}
