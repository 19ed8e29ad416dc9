/* The functions of shaders/lib/ in C, for the CPU references. A 2D vector is a complex number. */
#pragma once

#include <complex.h>

#include "fixture.h"

typedef double complex vec2;

static inline uint32_t hash(uint32_t x) {
	x = (x ^ (x >> 16)) * 0x85ebca6bU;
	x = (x ^ (x >> 13)) * 0xc2b2ae35U;
	return x ^ (x >> 16);
}

static inline uint32_t hash2(uint32_t a, uint32_t b) {
	return hash(hash(a) + b);
}

static inline double fraction(uint32_t bits) {
	return (bits >> 9) * 0x1p-23;
}

static inline double next_random(uint32_t *state) {
	*state += 0x9e3779b9U;
	return fraction(hash(*state));
}

/* One component of unpackUnorm4x8. */
static inline double unorm8(uint32_t bits, int byte) {
	return (bits >> (8 * byte) & 0xff) / 255.0;
}

static inline double square(double x) {
	return x * x;
}

static inline double smoothstep(double low, double high, double x) {
	return ease((x - low) / (high - low));
}

static inline vec2 xy(double x, double y) {
	return __builtin_complex(x, y);
}

static inline double dot2(vec2 a, vec2 b) {
	return creal(a) * creal(b) + cimag(a) * cimag(b);
}

static inline double cross2(vec2 a, vec2 b) {
	return creal(a) * cimag(b) - cimag(a) * creal(b);
}

static inline vec2 direction(double angle) {
	return xy(cos(angle), sin(angle));
}

static inline vec2 unit2(vec2 v) {
	return v / fmax(cabs(v), 1e-10);
}

/* These two multiply and divide component by component, as GLSL does. */
static inline vec2 times(vec2 a, vec2 b) {
	return xy(creal(a) * creal(b), cimag(a) * cimag(b));
}

static inline vec2 over(vec2 a, vec2 b) {
	return xy(creal(a) / creal(b), cimag(a) / cimag(b));
}

static inline vec2 world_of(const struct sim *sim) {
	return xy(sim->world_width, sim->world_height);
}

static inline double shortest_along(double offset, double size) {
	return offset - size * ((offset > size / 2) - (offset < -size / 2));
}

/* Returns the shortest way round a torus, for an offset of less than one and a half laps. */
static inline vec2 shortest(vec2 offset, vec2 size) {
	return xy(
		shortest_along(creal(offset), creal(size)), shortest_along(cimag(offset), cimag(size)));
}

static inline vec2 vortex_at(vec2 at, vec2 size) {
	/* The flow is the curl of the product of a squared cosine along each axis. */
	double x = TAU / 2 * creal(at) / creal(size);
	double y = TAU / 2 * cimag(at) / cimag(size);
	vec2 curl =
		xy(-sin(2 * y) * square(cos(x)) * creal(size), sin(2 * x) * square(cos(y)) * cimag(size));
	return curl / fmax(creal(size), cimag(size));
}

struct shockwave_effect {
	vec2 push, wake;
};

/* Returns what the shockwaves do to an agent at `at` px. */
static inline struct shockwave_effect shockwaves_at(
	const struct shockwaves *shockwaves, vec2 at, vec2 size) {
	struct shockwave_effect effect = {0};
	for (int i = 0; i < SHOCKWAVES_MAX; i++) {
		const struct shockwave *shockwave = &shockwaves->slots[i];
		double progress = shockwave->age / SHOCKWAVE_SECONDS;
		vec2 away = at - times(xy(shockwave->place[0], shockwave->place[1]), size);
		double radius = SHOCKWAVE_START + SHOCKWAVE_REACH * progress * (2 - progress);
		double across =
			(cabs(away) - radius) / mix(SHOCKWAVE_FIRST_WIDTH, SHOCKWAVE_LAST_WIDTH, progress);
		effect.wake -= unit2(away) * shockwave->power * (1 - progress) *
			clamp((-across - SHOCKWAVE_WAKE_GAP) / SHOCKWAVE_WAKE_RAMP, 0, 1);
		effect.push +=
			unit2(away) * square(shockwave->power * square(1 - progress) * exp(-square(across)));
	}
	return effect;
}

/* Reads a texture bilinearly. `place` is a fraction of its size. */
static inline double sample(struct texels texels, vec2 place, int channel, bool wrap) {
	double x = creal(place) * texels.width - 0.5;
	double y = cimag(place) * texels.height - 0.5;
	double sum = 0;
	for (int corner = 0; corner < 4; corner++) {
		int column = (int)floor(x) + (corner & 1);
		int row = (int)floor(y) + (corner >> 1);
		double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
		column = wrap ? (column + 8 * texels.width) % texels.width
					  : (int)clamp(column, 0, texels.width - 1);
		row = wrap ? (row + 8 * texels.height) % texels.height
				   : (int)clamp(row, 0, texels.height - 1);
		sum += weight * texels.at[row * texels.width + column][channel];
	}
	return sum;
}

/* Returns how much species a likes species b, from the values that start at `liking`. */
static inline double liking_of(const double *liking, int a, int b) {
	return a == b ? 1 : liking[0] + liking[1 + 3 * a + b - (b > a)];
}
