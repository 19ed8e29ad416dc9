/* Compiled programs. Each is built once and then lives as long as the context. */
#pragma once

#include "gpu/gpu.h"
#include "gpu/source.h"

/*
 * The program for a .comp or .frag under shaders/. `path` must be a literal; `options` may be NULL.
 * On failure, logs the compiler's message, sets gpu->failed and returns 0.
 */
GLuint program_get(struct gpu *gpu, const char *path, const struct shader_options *options);

#define PROGRAM_MESSAGE_MAX 2048

/*
 * Rebuilds, under the same names, those whose text has changed, and returns how many. One that
 * fails stays as it was; the compiler's words are logged, and the last are left in `message`.
 */
int program_refresh(struct gpu *gpu, char message[PROGRAM_MESSAGE_MAX]);

/* Calls `visit` for every program built so far. */
void program_for_each(const struct gpu *gpu,
	void (*visit)(void *data, const char *path, const struct shader_options *options), void *data);

/* The path and options that `program` was built from. NULL if it is not from program_get. */
const char *program_describe(
	const struct gpu *gpu, GLuint program, const struct shader_options **options);

void program_cache_clear(struct gpu *gpu);
