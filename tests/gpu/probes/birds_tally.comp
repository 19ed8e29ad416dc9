// Reads the birds in grid order. Each searches as a scout, and so adds to the grid's tally.
#include "sim/murmuration/neighbours.glsl"

layout(local_size_x = GROUP_SIZE) in;

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < u.agents) {
		vec3 velocity = unpack_flight(states[index]).velocity;
		thinning_tally(0u, look_around(uintBitsToFloat(bodies[index].xyz), velocity).looked_at);
	}
}
