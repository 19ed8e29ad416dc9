/* Turns an embedded shader into the text that the driver compiles. */
#pragma once

#include "base/param.h"

#define SOURCE_FILES_MAX 24

/* What is put in front of a shader. */
struct shader_options {
	const char *defines; /* names, or NAME=VALUE, separated by spaces */
	/*
	 * Becomes the uniform block `p`, with a member for each numeric parameter, and a constant for
	 * each choice: `edges` = "wrap" is EDGES_WRAP.
	 */
	const struct param *params;
	int param_count;
};

/* One member of the block `p`. */
union param_word {
	float number;
	int integer;
};

struct shader_source {
	char *text;
	/* In compiler messages, the number before a line number is an index into these. */
	const char *files[SOURCE_FILES_MAX];
	int file_count;
};

/*
 * Adds the version, the options and lib/prelude.glsl, and expands #include, once for each file.
 * Paths are relative to shaders/. Logs why and returns false on failure.
 */
bool source_init(
	struct shader_source *source, const char *path, const struct shader_options *options);
void source_finish(struct shader_source *source);

/* Lays values out as the block `p` expects them. */
void source_pack_params(
	const struct param *params, int count, const double *values, union param_word *words);
