/* Compiled programs. Each is built once and then lives as long as the context. */
#pragma once

#include "gpu/gpu.h"
#include "gpu/source.h"

/* The vertex shader that every .frag is linked with. */
#define PROGRAM_VERTEX_PATH "gpu/fullscreen.vert"

/*
 * The program for a .comp or .frag under shaders/. `path` must be a literal; `options` may be NULL.
 * On failure, logs the compiler's message, sets gpu->failed and returns 0.
 */
GLuint program_get(struct gpu *gpu, const char *path, const struct shader_options *options);

/* Calls `visit` for every program built so far. */
void program_for_each(const struct gpu *gpu,
	void (*visit)(void *data, const char *path, const struct shader_options *options), void *data);

void program_cache_clear(struct gpu *gpu);
