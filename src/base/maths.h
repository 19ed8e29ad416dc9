/* Small numeric helpers. */
#pragma once

#include <math.h>
#include <stdint.h>

#define TAU 6.283185307179586
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline double clamp(double x, double low, double high) {
	return fmin(fmax(x, low), high);
}

static inline double mix(double a, double b, double t) {
	return a + (b - a) * t;
}

/* Eases 0..1 in and out. */
static inline double ease(double t) {
	t = clamp(t, 0, 1);
	return t * t * (3 - 2 * t);
}

static inline double radians(double degrees) {
	return degrees * (TAU / 360);
}

/* Rounds to this many decimal places. */
static inline double round_to(double x, int places) {
	double scale = pow(10, places);
	return round(scale * x) / scale;
}

/* Scales the side of a picture, keeping at least one pixel. */
static inline int scale_side(double pixels, double scale) {
	return (int)fmax(1, round(pixels * scale));
}

static inline uint32_t divide_up(uint32_t count, uint32_t size) {
	return (count + size - 1) / size;
}

/* Stateless randomness: 64 well-mixed bits for each pair of seed and index (SplitMix64). */
static inline uint64_t random_bits(uint64_t seed, uint64_t index) {
	uint64_t x = seed + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
	x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
	x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
	return x ^ (x >> 31);
}

/* A stateless random number in [0, 1). */
static inline double random_unit(uint64_t seed, uint64_t index) {
	return (double)(random_bits(seed, index) >> 11) * 0x1p-53;
}

/* A smooth random curve in [0, 1] that reaches a new value at each whole `position` >= 0. */
static inline double random_curve(uint64_t seed, double position) {
	uint64_t knot = (uint64_t)position;
	return mix(random_unit(seed, knot), random_unit(seed, knot + 1), ease(position - (double)knot));
}
