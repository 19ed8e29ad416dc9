/*
 * Buffers and textures that are freed together. An allocation that fails is logged and sets
 * gpu->failed; later ones are then skipped, so the owner checks once, at the end.
 */
#pragma once

#include <stdint.h>

#include "gpu/gpu.h"
#include "gpu/pass.h"

/* The pass behind pool_zeros and pool_clear. */
extern const struct pass_list pool_passes;

#define POOL_OBJECTS_MAX 24

/*
 * For the first member of a struct that mirrors a uniform block. It then fills its whole buffer,
 * and a Raspberry Pi's driver replaces a whole buffer without waiting for the GPU.
 */
#define BLOCK_ALIGNED _Alignas(16)

struct pool {
	struct gpu *gpu;
	GLuint buffers[POOL_OBJECTS_MAX];
	size_t spare_bytes[POOL_OBJECTS_MAX]; /* in each buffer from pool_buffer, or 0 */
	GLuint textures[POOL_OBJECTS_MAX];
	uint32_t zeroed[POOL_OBJECTS_MAX]; /* 16-byte vectors in each buffer from pool_zeros, or 0 */
	int buffer_count, texture_count;
	size_t bytes;
};

void pool_init(struct pool *pool, struct gpu *gpu);
/* Also safe on a pool that is all zeros. */
void pool_finish(struct pool *pool);

/* While `wanted`, large buffers outlast their pools, for use in later ones. Turning it off frees
 * them. */
void pool_keep_spares(struct gpu *gpu, bool wanted);

/* A storage buffer with undefined contents. It may be a spare, and so larger than was asked for. */
GLuint pool_buffer(struct pool *pool, size_t bytes);
/* A storage buffer of zeros. */
GLuint pool_zeros(struct pool *pool, size_t bytes);
/* Fills every buffer from pool_zeros with zeros again. */
void pool_clear(struct pool *pool);
/* Fills one buffer from pool_zeros with zeros again. Uses storage binding 0. */
void pool_clear_buffer(struct pool *pool, GLuint buffer);
/* A uniform buffer, for buffer_write. */
GLuint pool_block(struct pool *pool, size_t bytes);
/* An immutable, linearly filtered texture with undefined contents. It is left bound. */
GLuint pool_texture(struct pool *pool, GLenum format, int width, int height, GLenum wrap);
/* The same in three dimensions, clamped at its faces. */
GLuint pool_volume(struct pool *pool, GLenum format, int width, int height, int depth);

size_t pool_texel_bytes(GLenum format);
