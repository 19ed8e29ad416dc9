// Measures the flocks' density for the guide field. Reads the birds' positions, and adds each of
// the first DENSITY_BIRDS_MAX by id to the mass of the eight nodes round it.
#include "lib/items.glsl"
#include "sim/murmuration/guide.glsl"

layout(std430, binding = 1) readonly buffer Positions { uvec4 positions[]; };
layout(std430, binding = 4) buffer Mass { uint mass[]; };

// A bird outside the field steers by the nearest nodes. On the raster path it gives them this trace
// of mass, so that they are kept up to date.
const float STRAY_MASS = 16.0;

void main() {
	if (item_index() >= u.agents) {
		return;
	}
	uvec4 position_id = positions[item_index()];
	if (position_id.w >= DENSITY_BIRDS_MAX) {
		return;
	}
	int flock = flock_of(position_id.w);
	vec3 at = guide_coordinates(uintBitsToFloat(position_id.xyz), flock);
	float amount = MASS_UNIT;
	if (any(lessThan(at, vec3(0))) || any(greaterThanEqual(at, vec3(GUIDE_NODES - 1)))) {
#ifdef RASTER
		at = clamp(at, vec3(0), vec3(GUIDE_NODES) - 1.001);
		amount = STRAY_MASS;
#else
		return;
#endif
	}
	for (int i = 0; i < 8; i++) {
		ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
		vec3 weight = mix(1.0 - fract(at), fract(at), vec3(corner));
		atomicAdd(mass[mass_index(ivec3(at) + corner, flock, false)],
			uint(weight.x * weight.y * weight.z * amount + 0.5));
	}
}
