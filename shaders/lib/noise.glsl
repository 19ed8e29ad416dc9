// Smooth value noise, 0..1, that repeats every NOISE_PERIOD cells.
#include "lib/random.glsl"

const int NOISE_PERIOD = 64;

float lattice(ivec2 cell) {
	cell &= NOISE_PERIOD - 1;
	return fraction(hash(uint(cell.y * NOISE_PERIOD + cell.x) + 1u));
}

float noise(vec2 at) {
	ivec2 cell = ivec2(floor(at));
	vec2 t = fract(at);
	t = t * t * (3.0 - 2.0 * t);
	return mix(mix(lattice(cell), lattice(cell + ivec2(1, 0)), t.x),
		mix(lattice(cell + ivec2(0, 1)), lattice(cell + 1), t.x), t.y);
}
