// Reads the boids in grid order. Each boid searches for neighbours under the id 0, whose searches
// are counted, so the grid's tally gains the number of boids that all of them look at.
#include "sim/boids/neighbours.glsl"

layout(local_size_x = GROUP_SIZE) in;

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < u.agents) {
		find_neighbours(bodies[index].xy, vec2(0), unit(bodies[index].zw), 0u);
	}
}
