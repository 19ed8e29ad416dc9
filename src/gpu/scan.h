/* An exclusive prefix sum of 32-bit counts on the GPU, in at most two passes. */
#pragma once

#include <stdint.h>

#include "gpu/pass.h"
#include "gpu/pool.h"

/* A list that uses a scan, or a neighbour grid, includes this one. */
extern const struct pass_list scan_passes;

struct prefix_scan {
	GLuint counts; /* the input; all zeros at first */
	GLuint starts; /* the output: starts[i] is the sum of counts[0..i) */
	GLuint totals; /* the sum of each block of counts */
	size_t bytes; /* in `counts`, and in `starts` */
	const GLuint *programs;
};

/* Allocates for up to `capacity` counts. The memory belongs to `pool`. */
void scan_init(struct prefix_scan *scan, struct pool *pool, uint32_t capacity);

/*
 * Fills starts[0..count], so starts[count] is the grand total. Uses storage bindings 0 to 2.
 * The caller puts a barrier before it; it ends with one.
 */
void scan_run(const struct prefix_scan *scan, uint32_t count);
