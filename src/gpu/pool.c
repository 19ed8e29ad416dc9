/* Allocates a pool's buffers and textures, counts their bytes, and fills buffers with zeros. */
#define LOG_MODULE "gpu"
#include "gpu/pool.h"

#include <assert.h>

#include "base/log.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"
#include "gpu/texture.h"

/* std140 rounds a block's size up to this, and shaders/gpu/clear.comp writes this much at once. */
#define VECTOR_BYTES 16

static const struct pass clear_pass = {.path = "gpu/clear.comp", .writes = "Vectors"};

const struct pass_list pool_passes = {.name = "pool", .passes = &clear_pass, .count = 1};

void pool_init(struct pool *pool, struct gpu *gpu) {
	*pool = (struct pool){.gpu = gpu};
}

static void delete_spare(struct gpu *gpu, struct spare spare) {
	glDeleteBuffers(1, &spare.buffer);
	gpu->bytes -= spare.bytes;
}

void pool_keep_spares(struct gpu *gpu, bool wanted) {
	gpu->keeps_spares = wanted;
	for (int i = 0; i < SPARES_MAX && !wanted; i++) {
		delete_spare(gpu, gpu->spares[i]);
		gpu->spares[i] = (struct spare){0};
	}
}

/* Deletes a buffer, or keeps it and deletes the smallest spare. */
static void release_buffer(struct gpu *gpu, struct spare own) {
	for (int i = 0; i < SPARES_MAX && gpu->keeps_spares && own.bytes >= SPARE_BYTES_MIN; i++) {
		if (gpu->spares[i].bytes < own.bytes) {
			struct spare smaller = gpu->spares[i];
			gpu->spares[i] = own;
			own = smaller;
		}
	}
	delete_spare(gpu, own);
}

/* Returns the smallest spare that holds `bytes`, or NULL. */
static struct spare *find_spare(struct gpu *gpu, size_t bytes) {
	struct spare *best = NULL;
	for (int i = 0; i < SPARES_MAX && bytes >= SPARE_BYTES_MIN; i++) {
		struct spare *spare = &gpu->spares[i];
		if (spare->bytes >= bytes && (!best || spare->bytes < best->bytes)) {
			best = spare;
		}
	}
	return best;
}

void pool_finish(struct pool *pool) {
	if (pool->gpu) {
		for (int i = 0; i < pool->buffer_count; i++) {
			pool->bytes -= pool->spare_bytes[i];
			release_buffer(pool->gpu, (struct spare){pool->buffers[i], pool->spare_bytes[i]});
		}
		glDeleteTextures(pool->texture_count, pool->textures);
		pool->gpu->bytes -= pool->bytes;
	}
	*pool = (struct pool){0};
}

/* Counts an allocation that has just been made, or reports that it failed. */
static void account(struct pool *pool, size_t bytes) {
	GLenum error = glGetError();
	if (error != GL_NO_ERROR) {
		log_error("the GPU refused %zu MB (GL error %#x); use fewer agents or a smaller size",
			bytes / 1000000, error);
		pool->gpu->failed = true;
		return;
	}
	pool->bytes += bytes;
	pool->gpu->bytes += bytes;
}

static size_t whole_vectors(size_t bytes) {
	return (bytes + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES;
}

static GLuint add_buffer(struct pool *pool, GLenum target, size_t bytes, GLenum usage) {
	if (pool->gpu->failed) {
		return 0;
	}
	assert(pool->buffer_count < POOL_OBJECTS_MAX);
	GLuint *buffer = &pool->buffers[pool->buffer_count++];
	bytes = whole_vectors(bytes);
	glGenBuffers(1, buffer);
	glBindBuffer(target, *buffer);
	glBufferData(target, (GLsizeiptr)bytes, NULL, usage);
	account(pool, bytes);
	return *buffer;
}

static GLuint add_storage(struct pool *pool, size_t bytes) {
	if (bytes > pool->gpu->caps.storage_bytes && !pool->gpu->failed) {
		log_error("this GPU's buffers hold %zu MB, not %zu; use fewer agents or a smaller size",
			pool->gpu->caps.storage_bytes / 1000000, bytes / 1000000);
		pool->gpu->failed = true;
	}
	return add_buffer(pool, GL_SHADER_STORAGE_BUFFER, bytes, GL_STATIC_DRAW);
}

GLuint pool_buffer(struct pool *pool, size_t bytes) {
	struct spare *spare = pool->gpu->failed ? NULL : find_spare(pool->gpu, bytes);
	struct spare own =
		spare ? *spare : (struct spare){add_storage(pool, bytes), whole_vectors(bytes)};
	if (spare) {
		*spare = (struct spare){0};
		assert(pool->buffer_count < POOL_OBJECTS_MAX);
		pool->buffers[pool->buffer_count++] = own.buffer;
		pool->bytes += own.bytes;
	}
	if (!pool->gpu->failed) {
		pool->spare_bytes[pool->buffer_count - 1] = own.bytes;
	}
	return own.buffer;
}

static void clear_buffer(const struct pool *pool, int index) {
	GLuint program = programs_get(pool->gpu, &pool_passes, 0)[0];
	if (program && pool->zeroed[index] > 0) {
		glProgramUniform1ui(program, 0, pool->zeroed[index]);
		bind_storage(0, pool->buffers[index]);
		compute_items(program, pool->zeroed[index], GROUP_SIZE);
	}
}

GLuint pool_zeros(struct pool *pool, size_t bytes) {
	GLuint buffer = add_storage(pool, bytes);
	if (!pool->gpu->failed) {
		int index = pool->buffer_count - 1;
		pool->zeroed[index] = (uint32_t)(whole_vectors(bytes) / VECTOR_BYTES);
		clear_buffer(pool, index);
		compute_barrier();
	}
	return buffer;
}

void pool_clear(struct pool *pool) {
	for (int i = 0; i < pool->buffer_count; i++) {
		clear_buffer(pool, i);
	}
	compute_barrier();
}

void pool_clear_buffer(struct pool *pool, GLuint buffer) {
	for (int i = 0; i < pool->buffer_count; i++) {
		if (pool->buffers[i] == buffer) {
			clear_buffer(pool, i);
		}
	}
	compute_barrier();
}

GLuint pool_block(struct pool *pool, size_t bytes) {
	return add_buffer(pool, GL_UNIFORM_BUFFER, bytes, GL_DYNAMIC_DRAW);
}

static GLuint add_texture(struct pool *pool, struct texture_params params) {
	if (pool->gpu->failed) {
		return 0;
	}
	assert(pool->texture_count < POOL_OBJECTS_MAX);
	GLuint texture = pool->textures[pool->texture_count++] = texture_create(params);
	account(pool, texture_bytes(params));
	return texture;
}

GLuint pool_texture(struct pool *pool, GLenum format, int width, int height, GLenum wrap) {
	return add_texture(pool, (struct texture_params){format, wrap, width, height, .depth = 0});
}

GLuint pool_volume(struct pool *pool, GLenum format, int width, int height, int depth) {
	return add_texture(
		pool, (struct texture_params){format, GL_CLAMP_TO_EDGE, width, height, .depth = depth});
}

GLuint pool_mask(struct pool *pool, GLenum format, int width, int height, const void *texels) {
	int level = pool->gpu->caps.code_per_size;
	GLuint texture = add_texture(
		pool, (struct texture_params){format, GL_CLAMP_TO_EDGE, width, height, .level = level});
	if (!pool->gpu->failed) {
		GLenum type = format == GL_R8 ? GL_UNSIGNED_BYTE : GL_FLOAT;
		glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, width, height, GL_RED, type, texels);
	}
	return texture;
}
