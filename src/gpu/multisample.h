/*
 * A target with one 8-bit channel, depth and four samples a pixel, which is resolved into a
 * texture.
 *
 * A Raspberry Pi keeps the depth on the chip, and resolves from there too. Its driver has no way to
 * leave out the store of the colour samples, though: it lacks EXT_multisampled_render_to_texture,
 * and it submits the drawing with the blit, before the samples can be invalidated.
 */
#pragma once

#include "gpu/pool.h"

#define MULTISAMPLE_SAMPLES 4

struct multisample {
	GLuint framebuffer;
	GLuint colour, depth; /* renderbuffers */
	int width, height;
};

/* Its memory counts as the pool's. A failure is logged, and sets gpu->failed. */
void multisample_init(struct multisample *target, struct pool *pool, int width, int height);
/* This is also safe on a target that is all zeros. */
void multisample_finish(struct multisample *target);

/*
 * Binds the target and its viewport, and clears it to `level` and the far plane. No barrier may
 * come between this and multisample_resolve, or a tiled GPU stores everything and loads it again.
 */
void multisample_begin(const struct multisample *target, float level);

/* Averages the samples into a framebuffer whose colour is a GL_R8 texture of the same size. */
void multisample_resolve(const struct multisample *target, GLuint framebuffer);
