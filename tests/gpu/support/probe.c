/* Compiles a probe, after the assembled text of the one shader file that it includes. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "gpu/shader/source.h"

#define INCLUDE "#include \""

extern const struct embedded_file probe_files[];

static _Noreturn void abort_with(const char *name, const char *problem) {
	fprintf(stderr, "probe %s: %s\n", name, problem);
	abort();
}

static const char *find(const char *name) {
	for (const struct embedded_file *file = probe_files; file->path; file++) {
		if (strcmp(file->path + strlen("probes/"), name) == 0) {
			return file->text;
		}
	}
	abort_with(name, "there is none");
}

GLuint probe(const char *name, const struct system *system, const char *defines) {
	struct shader_options options = {
		defines, system ? system->params : NULL, .param_count = system ? system->param_count : 0};
	const char *include = strstr(find(name), INCLUDE);
	char library[128];
	struct shader_source source;
	if (!include || sscanf(include, INCLUDE "%127[^\"]", library) != 1 ||
		!source_init(&source, library, &options, SOURCE_EMBEDDED)) {
		abort_with(name, "it cannot be assembled");
	}
	GLuint program = glCreateShaderProgramv(
		GL_COMPUTE_SHADER, 2, (const char *[]){source.text, strchr(include, '\n')});
	source_finish(&source);
	GLint linked = 0;
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (!linked) {
		char message[2048] = "";
		glGetProgramInfoLog(program, sizeof(message), NULL, message);
		abort_with(name, message);
	}
	return program;
}
