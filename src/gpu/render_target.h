/* An 8-bit framebuffer that stands in for a screen. */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"

struct render_target {
	GLuint framebuffer;
	GLuint renderbuffer;
	int width, height;
};

/* Logs why and returns false if the GPU cannot hold that size. */
bool render_target_init(struct render_target *target, struct gpu *gpu, int width, int height);
void render_target_finish(struct render_target *target, struct gpu *gpu);

/*
 * Waits for the GPU, then fills width * height * 4 bytes with RGBA, bottom row first. Logs why and
 * returns false if OpenGL has recorded an error since it was last asked.
 */
bool render_target_read(const struct render_target *target, uint8_t *pixels);
