// Writes the noise at places that run from below zero to many periods away.
#include "lib/noise.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) writeonly buffer Values { float values[]; };

void main() {
	uint index = gl_GlobalInvocationID.x;
	values[index] = noise(vec2(index % 128u, index / 128u) * vec2(0.75, 37.375) - 40.0);
}
