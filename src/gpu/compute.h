/* Binding and dispatching compute passes. */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"

/* Invocations in every group: the most that a Raspberry Pi allows. */
#define GROUP_SIZE 256
/* The side of a group in passes over a picture. */
#define GROUP_SIDE 16

/* Uniform block bindings. */
enum {
	BLOCK_PARAMS, /* generated from a system's parameter table */
	BLOCK_STEP, /* whatever else a system's passes need */
	BLOCK_CANVAS,
	BLOCK_EXPOSURE,
	BLOCK_SHOCKS,
};

/* Runs enough groups for `count` items, in rows where one axis cannot hold them all. */
void compute_items(GLuint program, uint32_t count, uint32_t per_group);

/* The same, and then compute_barrier. */
void compute_pass(GLuint program, uint32_t count, uint32_t per_group);

/*
 * For a program that includes lib/teams.glsl, and is about to draw `count` items of up to `rows`
 * rows of pixels. Gives it teams as large as the GPU has idle threads for, and returns their size.
 */
uint32_t compute_teams(const struct gpu *gpu, GLuint program, uint32_t count, double rows);

/* Runs an invocation for each pixel. */
void compute_pixels(GLuint program, int width, int height);

/* Makes what earlier passes wrote visible to later ones. Each call flushes a Pi's GPU. */
void compute_barrier(void);
/* In place of glMemoryBarrier, so that it is counted. */
void memory_barrier(GLbitfield bits);

/* For a program whose vertex shader fills the viewport with the triangles of this many vertices. */
void draw_covering(int vertices);

/* Is told of all the passes and barriers above: see gpu/profile.h. */
struct pass_watcher {
	/* With everything bound. False skips the pass, and its `end`. */
	bool (*begin)(struct pass_watcher *watcher, GLuint program, double invocations, bool draws);
	void (*end)(struct pass_watcher *watcher);
	void (*barrier)(struct pass_watcher *watcher);
};

/* NULL for none. */
void compute_watch(struct pass_watcher *next);

void bind_storage(GLuint binding, GLuint buffer);
void bind_texture(GLuint unit, GLuint texture);
void bind_volume(GLuint unit, GLuint texture);
/* For writing only. */
void bind_image(GLuint unit, GLuint texture, GLenum format);
void bind_block(GLuint binding, GLuint buffer);

/* Replaces the start of a buffer. */
void buffer_write(GLuint buffer, const void *data, size_t bytes);
/* Waits for the GPU, so never in a live frame. False if the buffer cannot be mapped. */
bool buffer_read(GLuint buffer, size_t offset, void *data, size_t bytes);
