// Reads the density volume, which says how much has grown round each place: see density.comp.
#include "sim/growth/growth.glsl"

layout(binding = 0) uniform sampler3D density;

float density_at(vec3 at) {
	return textureLod(density, in_box(at), 0.0).x;
}

// A vector towards the denser side of `at`. It is at most about 1 long, however dense the plant is.
vec3 crowding(vec3 at, float distance) {
	vec3 sum = vec3(0);
	float total = 0.01;
	for (int i = 0; i < 4; i++) {
		// The corners of a tetrahedron.
		vec3 corner = 2.0 * vec3(i & 1, i >> 1, (i ^ i >> 1 ^ 1) & 1) - 1.0;
		float there = density_at(at + 0.577 * distance * corner);
		sum += there * corner;
		total += there;
	}
	return sum / total;
}
