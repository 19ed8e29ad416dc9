// Precision, shared constants and small vector functions. This is put in front of every shader.
#include "gpu/constants.h"
#include "lib/constants.h"

// NARROW_IMAGES is set only where the driver has the extension. glslang does not know it.
#if defined(NARROW_IMAGES) && defined(GL_NV_image_formats)
#extension GL_NV_image_formats : require
#define NARROW_FORMAT r16f
#else
#define NARROW_FORMAT rgba16f
#endif

// Mali would otherwise use 16-bit floats.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp image2D;
precision highp image3D;

const float TAU = 6.283185307179586;
const float SHORT_SIDE = SIM_SHORT_SIDE;
// The length of a step, in seconds.
const float DT = 1.0 / float(SIM_RATE);

float square(float x) {
	return x * x;
}

float cross2(vec2 a, vec2 b) {
	return a.x * b.y - a.y * b.x;
}

vec2 direction(float angle) {
	return vec2(cos(angle), sin(angle));
}

// Turns `v` by the angle of the unit vector `by`.
vec2 rotate(vec2 v, vec2 by) {
	return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// This is `normalize`, except that it returns zero for a zero vector.
vec2 unit(vec2 v) {
	return v * inversesqrt(max(dot(v, v), 1e-20));
}

vec3 unit(vec3 v) {
	return v * inversesqrt(max(dot(v, v), 1e-20));
}
