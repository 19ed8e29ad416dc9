#version 310 es
// Goes round a loop as often as each number says, and at least once. Replaces it by a sum of squares.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Numbers { uint numbers[]; };

void main() {
	uint rounds = numbers[gl_GlobalInvocationID.x];
	uint sum = 0u;
	uint i = 0u;
	do {
		sum += i * i;
	} while (++i < rounds);
	numbers[gl_GlobalInvocationID.x] = sum;
}
