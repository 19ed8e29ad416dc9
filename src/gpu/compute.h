/* Binds the resources of shader passes, runs the passes, and puts barriers between them. */
#pragma once

#include <stdint.h>

#include "gpu/constants.h"
#include "gpu/gpu.h"
#include "gpu/pass.h"

/*
 * Runs enough groups for `count` items, of which each group handles `per_group`. The groups are
 * laid out in rows if one axis cannot hold them all. The shader includes lib/items.glsl.
 */
void compute_items(GLuint program, uint32_t count, uint32_t per_group);

/* Calls compute_items, and then compute_barrier. */
void compute_pass(GLuint program, uint32_t count, uint32_t per_group);

/*
 * Prepares a program that includes lib/teams.glsl to draw `count` items, each of up to `rows` rows
 * of pixels. It shares each item among as many threads as the GPU has idle, and returns that
 * number.
 */
uint32_t compute_teams(const struct gpu *gpu, GLuint program, uint32_t count, double rows);

/* Runs an invocation for each pixel. The shader includes lib/pixels.glsl. */
void compute_pixels(GLuint program, int width, int height);

/* Makes what earlier passes wrote visible to later ones. Each call flushes a Pi's GPU. */
void compute_barrier(void);
/* Use this in place of glMemoryBarrier, so that the profiler counts the barrier. */
void memory_barrier(GLbitfield bits);

/* Draws with the current program, whose vertex shader must cover the viewport with triangles. */
void draw_covering(int vertices);

/* One dispatch or one draw. */
struct pass_run {
	GLuint program;
	uint32_t groups[2]; /* the columns and rows of a dispatch; zeros for a draw */
	GLenum primitive;
	uint32_t vertices, instances; /* zeros for a dispatch */
	bool indexed; /* by the 32-bit indices that are bound */
	bool covering; /* it shades each pixel of the viewport once */
};

/* The invocations of a compute shader, or the vertices of all instances. */
static inline double pass_run_invocations(const struct pass_run *run) {
	return (double)run->groups[0] * run->groups[1] * GROUP_SIZE +
		(double)run->vertices * run->instances;
}

/* The calls of gpu/framebuffer.h. */
enum framebuffer_event {
	FRAMEBUFFER_CLEAR,
	FRAMEBUFFER_DISCARD,
	FRAMEBUFFER_RESOLVE,
};

/* Callbacks around every pass and barrier above. gpu/profiler.h is built on them. */
struct pass_watcher {
	/* Runs with the pass's resources bound. Returning false skips both the pass and `end`. */
	bool (*begin)(struct pass_watcher *watcher, const struct pass_run *run);
	void (*end)(struct pass_watcher *watcher);
	void (*barrier)(struct pass_watcher *watcher);
	/* May be NULL. Returning false skips the event, which is to the depth or else to the colour. */
	bool (*framebuffer)(struct pass_watcher *watcher, enum framebuffer_event event, bool depth);
};

/* Replaces the one watcher. NULL removes it. */
void compute_watch(struct pass_watcher *next);
/* Returns the watcher, or NULL. */
struct pass_watcher *compute_watcher(void);

void bind_storage(GLuint binding, GLuint buffer);
void bind_texture(GLuint unit, GLuint texture);
void bind_volume(GLuint unit, GLuint texture);
/* Binds the image for writing only. */
void bind_image(GLuint unit, GLuint texture, GLenum format);
void bind_block(GLuint binding, GLuint buffer);

/* Replaces the start of a buffer. */
void buffer_write(GLuint buffer, const void *data, size_t bytes);
/* Waits for the GPU, so a live frame must not call it. Returns false if mapping fails. */
bool buffer_read(GLuint buffer, size_t offset, void *data, size_t bytes);
/* Waits in the same way. Returns the start of a buffer, for the caller to free, or NULL. */
void *buffer_copy_out(GLuint buffer, size_t bytes);
