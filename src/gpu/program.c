#define LOG_MODULE "shader"
#include "gpu/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

struct program_cache {
	struct program_cache *next;
	GLuint program;
	const char *path;
	struct shader_options options;
	char defines[];
};

static bool attach(
	GLuint program, GLenum stage, const char *path, const struct shader_options *options) {
	struct shader_source source;
	if (!source_init(&source, path, options)) {
		return false;
	}
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 1, (const char *const *)&source.text, NULL);
	glCompileShader(shader);
	GLint compiled = 0;
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	if (compiled) {
		glAttachShader(program, shader);
	} else {
		char message[2048] = "";
		glGetShaderInfoLog(shader, sizeof(message), NULL, message);
		log_error("%s does not compile:\n%s", path, message);
		for (int i = 0; i < source.file_count; i++) {
			log_error("source %d is %s", i, source.files[i]);
		}
	}
	glDeleteShader(shader);
	source_finish(&source);
	return compiled;
}

static bool link_program(GLuint program, const char *path) {
	glLinkProgram(program);
	GLint linked = 0;
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (!linked) {
		char message[2048] = "";
		glGetProgramInfoLog(program, sizeof(message), NULL, message);
		log_error("%s does not link:\n%s", path, message);
	}
	return linked;
}

static GLuint build(const char *path, const struct shader_options *options) {
	GLuint program = glCreateProgram();
	bool attached = strstr(path, ".frag")
		? attach(program, GL_VERTEX_SHADER, PROGRAM_VERTEX_PATH, options) &&
			attach(program, GL_FRAGMENT_SHADER, path, options)
		: attach(program, GL_COMPUTE_SHADER, path, options);
	if (!attached || !link_program(program, path)) {
		glDeleteProgram(program);
		return 0;
	}
	return program;
}

GLuint program_get(struct gpu *gpu, const char *path, const struct shader_options *options) {
	struct shader_options wanted = options ? *options : (struct shader_options){0};
	const char *defines = wanted.defines ? wanted.defines : "";
	struct program_cache *entry = gpu->programs;
	while (entry &&
		(strcmp(entry->path, path) != 0 || strcmp(entry->defines, defines) != 0 ||
			entry->options.params != wanted.params)) {
		entry = entry->next;
	}
	size_t size = strlen(defines) + 1;
	/* A failure is remembered too, so that a looping show does not stall on it again. */
	if (!entry && (entry = malloc(sizeof(*entry) + size))) {
		*entry = (struct program_cache){gpu->programs, build(path, &wanted), path, wanted};
		entry->options.defines = memcpy(entry->defines, defines, size);
		gpu->programs = entry;
	}
	if (!entry || !entry->program) {
		gpu->failed = true;
		return 0;
	}
	return entry->program;
}

void program_for_each(const struct gpu *gpu,
	void (*visit)(void *data, const char *path, const struct shader_options *options), void *data) {
	for (const struct program_cache *entry = gpu->programs; entry; entry = entry->next) {
		visit(data, entry->path, &entry->options);
	}
}

void program_cache_clear(struct gpu *gpu) {
	while (gpu->programs) {
		struct program_cache *entry = gpu->programs;
		gpu->programs = entry->next;
		glDeleteProgram(entry->program);
		free(entry);
	}
}
