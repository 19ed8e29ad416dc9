/* Runs a drawn pass whose row (gpu/pass.h) declares its vertex input and its blending. */
#pragma once

#include <stdint.h>

#include "gpu/pass.h"

/* What differs from one run of a drawn pass to the next. */
struct draw {
	GLuint buffer; /* of vertex input; 0 if the pass has none */
	size_t offset; /* of the first element in `buffer`, in bytes */
	GLuint indices; /* a buffer of 32-bit indices, or 0 to take the vertices in order */
	uint32_t vertices; /* in each instance */
	uint32_t instances; /* 0 counts as 1 if the pass is not instanced */
	uint32_t repeat; /* how many instances in a row share an element of `buffer`; 0 counts as 1 */
};

/*
 * Draws into the framebuffer that is bound, and leaves blending, the depth test and every vertex
 * input turned off. If a compute pass has written the buffers, call draw_barrier first.
 */
void draw_pass(const struct pass *pass, GLuint program, struct draw draw);

/* Does the same without telling the watcher, so that any thread may call it. */
void draw_unwatched(const struct pass_drawing *drawing, GLuint program, struct draw draw);

/* Makes what compute passes wrote visible to drawn passes: as vertices, indices and textures. */
void draw_barrier(void);
