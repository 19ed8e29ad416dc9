// Smooth value noise, 0..1, that repeats every NOISE_PERIOD cells.
#include "lib/random.glsl"

#ifdef NOISE_TEXTURE

// sim_noise_texture holds the values that `lattice` computes. One read costs less than four hashes.
layout(binding = SIM_NOISE_UNIT) uniform sampler2D noise_lattice;

vec4 corners_of(vec2 cell) {
	return textureGather(noise_lattice, (cell + 1.0) / float(NOISE_PERIOD)).wzxy;
}

#else

float lattice(ivec2 cell) {
	cell &= NOISE_PERIOD - 1;
	return fraction(hash(uint(cell.y * NOISE_PERIOD + cell.x) + 1u));
}

vec4 corners_of(vec2 cell) {
	ivec2 low = ivec2(cell);
	return vec4(
		lattice(low), lattice(low + ivec2(1, 0)), lattice(low + ivec2(0, 1)), lattice(low + 1));
}

#endif

float noise(vec2 at) {
	vec4 corners = corners_of(floor(at));
	vec2 t = fract(at);
	t = t * t * (3.0 - 2.0 * t);
	return mix(mix(corners.x, corners.y, t.x), mix(corners.z, corners.w, t.x), t.y);
}
