/*
 * Copies and resamples buffers and textures on the GPU, with no readback, to carry a running
 * preset's state over to a new size. Each call begins and ends with the barriers that it needs,
 * and may change storage bindings 0 and 1, texture unit 0 and image unit 0.
 */
#pragma once

#include "gpu/gpu.h"
#include "gpu/pass.h"

extern const struct pass_list transfer_passes;

/* The variant of transfer_passes that this GPU uses. */
int transfer_variant(const struct gpu_caps *caps);

/* A buffer or a texture that holds a picture, and the picture's size. */
struct transfer_picture {
	GLuint name;
	int width, height;
};

/* What each 32-bit word of a buffer holds, when the buffer is a picture in rows. */
enum pixel_word {
	PIXEL_FLOAT,
	PIXEL_TWO_HALVES, /* from packHalf2x16 */
};

/* Copies the first `bytes` of one buffer to the start of another. */
void transfer_buffer(GLuint to, GLuint from, size_t bytes);
/* Copies `bytes` from an offset in one buffer to an offset in another, or in the same one. */
void transfer_range(GLuint to, size_t to_offset, GLuint from, size_t from_offset, size_t bytes);

/*
 * Fills a texture of `format`, GL_RGBA16F or GL_R16F, with the 2D texture `from`, stretched to fit
 * and filtered. Between textures of the same size the copy is exact.
 */
void transfer_texture(struct gpu *gpu, struct transfer_picture to, GLenum format, GLuint from);

/* Copies a GL_RGBA16F volume to another of the same size. */
void transfer_volume(struct gpu *gpu, GLuint to, GLuint from, int width, int height, int depth);

/* Stretches a picture that is held in a buffer, as transfer_texture does a texture. */
void transfer_pixels(struct gpu *gpu, struct transfer_picture to, struct transfer_picture from,
	enum pixel_word word);
