/* Compiled programs. Each is built once and then lives as long as the context. */
#pragma once

#include "gpu/gpu.h"
#include "gpu/pass.h"
#include "gpu/source.h"

/*
 * Asks for a set of variants of a list's passes, and for the lists that it includes, and says
 * whether programs_get would now return them at once. Another thread compiles them. This call never
 * waits, so the frame loop repeats it in each frame until it returns true. A program that has
 * failed to compile counts as ready, and programs_get reports the failure.
 */
bool programs_ready(struct gpu *gpu, const struct pass_list *list, unsigned variants);

/* Repeats programs_ready until it is true. For the time before the first frame. */
void programs_wait(struct gpu *gpu, const struct pass_list *list, unsigned variants);

/*
 * Returns the programs of one variant of a list, indexed like its passes, and waits for any that
 * are not ready. Keep the pointer and not the names: the array lasts as long as the context, and
 * its names change when a shader is edited. If a program does not compile, then the compiler's
 * message has been logged, its name is 0, and gpu->failed is set.
 */
const GLuint *programs_get(struct gpu *gpu, const struct pass_list *list, int variant);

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
