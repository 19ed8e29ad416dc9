// Takes the uniforms of the passes that draw boids and birds, and draws nothing.
#include "lib/teams.glsl"

layout(std430, binding = 3) writeonly buffer Sheet { uint sheet[]; };
layout(location = 1) uniform float boid_length;

void main() {
	if (boid_length < 0.0) {
		sheet[0] = team_bits;
	}
}
