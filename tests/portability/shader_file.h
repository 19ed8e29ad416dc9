/* Compiles shaders from files. A file's suffix gives its stage. */
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline GLenum stage_of(const char *path) {
	const char *suffix = strrchr(path, '.');
	if (suffix && strcmp(suffix, ".vert") == 0) {
		return GL_VERTEX_SHADER;
	}
	return suffix && strcmp(suffix, ".frag") == 0 ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

/* A file that cannot be read or compiled shows up as a failure to link. */
static inline void attach_file(GLuint program, const char *path) {
	char *text = NULL;
	size_t size = 0;
	FILE *file = fopen(path, "r");
	bool read = file && getdelim(&text, &size, '\0', file) > 0;
	if (file) {
		fclose(file);
	}
	GLuint shader = glCreateShader(stage_of(path));
	glShaderSource(shader, 1, &(const char *){read ? text : "#error cannot read the file"}, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
	free(text);

	char log[4096] = "";
	glGetShaderInfoLog(shader, sizeof(log), NULL, log);
	fputs(log, stderr);
}
