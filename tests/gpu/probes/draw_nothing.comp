// Takes the uniforms of the passes that draw boids and birds, and draws nothing.
#include "lib/teams.glsl"

layout(std430, binding = 3) writeonly buffer InkSums { uint ink_sums[]; };
layout(location = 1) uniform float boid_length;

void main() {
	if (boid_length < 0.0) {
		ink_sums[0] = team_bits;
	}
}
