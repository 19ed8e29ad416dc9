#version 310 es
// This runs on most desktops, but a Pi has 32 KiB of shared memory.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Counts {
	uint counts[];
};
shared uint tally[8193];

void main() {
	tally[counts[gl_LocalInvocationIndex]] = 1u;
	barrier();
	counts[0] = tally[counts[1]];
}
