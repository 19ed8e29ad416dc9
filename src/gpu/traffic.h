/*
 * A model of the bytes that a pass moves to and from memory: see docs/pi.md.
 *
 * Every buffer, texture and image that the program uses counts whole, once if it is read and once
 * if it is written. Sizes are those of what is bound. For scattered access, and for a small pass
 * over a large resource, a comment in the shader gives the cache lines that an invocation touches:
 *
 *     // Traffic: Sheet, 2 lines each.
 *
 * That can come to more than the whole, unless the whole fits in the cache. What the flash limiter
 * touches only when the picture flashes is left out by "NAME, only in a strobe."
 */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"
#include "gpu/source.h"
#include "gpu/usage.h"

#define TRAFFIC_LINE_BYTES 64
#define TRAFFIC_CACHE_BYTES (128 << 10)
#define TRAFFIC_USES_MAX 24

struct traffic_use {
	char name[32];
	GLenum kind; /* GL_SHADER_STORAGE_BLOCK, or the type of a sampler or an image */
	GLuint binding;
	struct access access;
	double lines; /* for each invocation, or 0 for one sweep of the whole */
};

struct traffic_plan {
	struct traffic_use uses[TRAFFIC_USES_MAX];
	int count;
};

/* What `program` uses, and how. Logs why and returns false if a Traffic line makes no sense. */
bool traffic_plan_init(struct traffic_plan *plan, GLuint program, const char *path,
	const struct shader_options *options);

/* For one run with what is bound now. What a draw writes to its target is not included. */
double traffic_bytes(const struct traffic_plan *plan, double invocations);
