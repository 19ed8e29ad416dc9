// Reads the birds in grid order; writes, by id, the sum of the bearings to a bird's neighbours and
// their number. That tells one set of neighbours from another.
#include "sim/murmuration/neighbours.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) writeonly buffer Bearings { vec4 bearings[]; };

void main() {
	uint index = gl_GlobalInvocationID.x;
	if (index < u.agents) {
		uvec4 position_id = positions[index];
		vec3 velocity = unpack_flight(flights[index]).velocity;
		Neighbours found = find_neighbours(uintBitsToFloat(position_id.xyz), velocity);
		bearings[position_id.w] = vec4(vec3(found.bearings.xyz) / FIXED_POINT, found.bearings.w);
	}
}
