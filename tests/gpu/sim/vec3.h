/* Arithmetic on 3D vectors, for the CPU references. */
#pragma once

#include <math.h>

typedef struct {
	double x, y, z;
} vec3;

static inline vec3 from_floats(const float *v) {
	return (vec3){v[0], v[1], v[2]};
}

static inline vec3 scaled(vec3 v, double by) {
	return (vec3){v.x * by, v.y * by, v.z * by};
}

static inline vec3 plus(vec3 a, vec3 b, double b_times) {
	return (vec3){a.x + b.x * b_times, a.y + b.y * b_times, a.z + b.z * b_times};
}

static inline vec3 minus(vec3 a, vec3 b) {
	return plus(a, b, -1);
}

static inline double dot3(vec3 a, vec3 b) {
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross3(vec3 a, vec3 b) {
	return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length3(vec3 v) {
	return sqrt(dot3(v, v));
}

static inline double distance3(vec3 a, vec3 b) {
	return length3(minus(a, b));
}

static inline vec3 unit3(vec3 v) {
	return scaled(v, 1 / fmax(length3(v), 1e-10));
}
