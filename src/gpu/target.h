/* An 8-bit framebuffer that stands in for a screen. */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"

struct target {
	GLuint framebuffer;
	GLuint renderbuffer;
	int width, height;
};

/* Logs why and returns false if the GPU cannot hold that size. */
bool target_init(struct target *target, struct gpu *gpu, int width, int height);
void target_finish(struct target *target, struct gpu *gpu);

/* Waits for the GPU, then fills width * height * 4 bytes with RGBA, bottom row first.
 * Logs why and returns false if the GPU has failed since the last look. */
bool target_read(const struct target *target, uint8_t *pixels);
