// Reads the birds in grid order, and adds the cost of every bird's search to the grid's tally.
#include "sim/murmuration/neighbours.glsl"

layout(local_size_x = GROUP_SIZE) in;

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < u.agents) {
		vec3 velocity = unpack_flight(flights[index]).velocity;
		vec3 position = uintBitsToFloat(positions[index].xyz);
		thinning_tally(0u, find_neighbours(position, velocity).looked_at);
	}
}
