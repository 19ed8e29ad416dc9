/*
 * Draws into a GL_R8 texture with a depth test, and with four samples a pixel or with one.
 *
 * A Raspberry Pi keeps the depth on the chip, and averages the samples there too. But it also
 * stores the samples, which nothing reads: its driver lacks EXT_multisampled_render_to_texture, and
 * submits the drawing with the blit, before they can be discarded.
 */
#pragma once

#include "gpu/gpu.h"

#define MULTISAMPLE_SAMPLES 4

struct multisample {
	GLuint framebuffer; /* which has the samples */
	GLuint direct; /* a framebuffer that has the texture */
	struct multisample_storage *storage;
	int width, height;
};

/*
 * Targets of one size share their samples and depths, which hold nothing between two pictures. A
 * failure is logged, and sets gpu->failed.
 */
void multisample_init(
	struct multisample *target, struct gpu *gpu, GLuint texture, int width, int height);
/* This is also safe on a target that is all zeros. */
void multisample_finish(struct multisample *target);

/*
 * Binds the target and its viewport, and clears it to `level` and the far plane. No barrier may
 * come between this and multisample_end, or a tiled GPU stores everything and loads it again.
 */
void multisample_begin(const struct multisample *target, bool multisampled, float level);
/* Leaves the picture in the texture, and discards the rest. */
void multisample_end(const struct multisample *target, bool multisampled);
