/*
 * Tries the driver at and beyond its limits. With no argument, it prints the limits and extensions.
 * Otherwise it does one of these actions, and exits with 0 if the driver accepted it, or 1 if not:
 *
 *   run FILE GROUPS FORMAT   dispatches a compute shader, with a filtered texture of that format
 *   draw VERT FRAG FORMAT    draws into that format, with blending
 *   input VERT FRAG TYPE SIZE VERTICES DIVISOR   draws from a buffer of INPUT_BYTES
 *   indexed VERT FRAG INDEX  draws that one vertex from such a buffer, of four floats each
 *   samples COUNT SIDE, line WIDTH,
 *   context MINOR, resets, storage BYTES, rebound BYTES, binding INDEX, offset BYTES, image FORMAT,
 *   texture SIDE FORMAT, layers COUNT, target SIDE, viewport SIDE, timer, by-name, newer
 */
#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "context.h"
#include "shader_file.h"

#define TIME_ELAPSED 0x88bf
#define INPUT_BYTES 64
#define WORDS_MAX 6

static void print_limits(void) {
	GLint value = 0;
	GLfloat range[2] = {0};
#define LIMIT(name, most) \
	glGetIntegerv(GL_##name, &value); \
	printf(#name " %d\n", value);
#define AXIS_LIMIT(name, most) \
	glGetIntegeri_v(GL_##name, 0, &value); \
	printf(#name " %d\n", value);
#define RANGE_LIMIT(name, most) \
	glGetFloatv(GL_##name, range); \
	printf(#name " %g\n", range[1]);
#include "limits/limits.def"
	printf("VERSION %.13s\nEXTENSIONS %s\n", glGetString(GL_VERSION), glGetString(GL_EXTENSIONS));
}

static GLuint make_texture(GLenum target, GLenum format, GLsizei side) {
	GLuint name;
	glGenTextures(1, &name);
	glBindTexture(target, name);
	glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	if (target == GL_TEXTURE_2D) {
		glTexStorage2D(target, 1, format, side, 1);
	} else {
		glTexStorage3D(target, 1, format, 1, 1, side);
	}
	return name;
}

static GLuint make_buffer(GLenum target, GLsizeiptr bytes) {
	GLuint name;
	glGenBuffers(1, &name);
	glBindBuffer(target, name);
	glBufferData(target, bytes, NULL, GL_STATIC_DRAW);
	return name;
}

static void make_target(GLenum format, GLsizei side, GLsizei samples) {
	GLuint colour, framebuffer;
	glGenRenderbuffers(1, &colour);
	glBindRenderbuffer(GL_RENDERBUFFER, colour);
	if (samples) {
		glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, 1);
	} else {
		glRenderbufferStorage(GL_RENDERBUFFER, format, side, 1);
	}
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
}

static void use_program(char **paths, int count) {
	GLuint program = glCreateProgram();
	for (int i = 0; i < count; i++) {
		attach_file(program, paths[i]);
	}
	glLinkProgram(program);
	glUseProgram(program);
}

static void prepare_input(char **paths, GLenum type, GLint size) {
	use_program(paths, 2);
	make_target(GL_R8, 1, 0);
	make_buffer(GL_ARRAY_BUFFER, INPUT_BYTES);
	glVertexAttribPointer(0, size, type, GL_TRUE, 0, NULL);
	glEnableVertexAttribArray(0);
}

/* Makes the GL calls of one action. Returns false if there is no such action. */
static bool attempt(const char *action, char **words, const GLint *numbers) {
	if (strcmp(action, "run") == 0) {
		use_program(words, 1);
		make_texture(GL_TEXTURE_2D, (GLenum)numbers[2], 1);
		glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, make_buffer(GL_SHADER_STORAGE_BUFFER, 16));
		glDispatchCompute((GLuint)numbers[1], 1, 1);
	} else if (strcmp(action, "draw") == 0) {
		use_program(words, 2);
		make_target((GLenum)numbers[2], 1, 0);
		glEnable(GL_BLEND);
		glDrawArrays(GL_TRIANGLES, 0, 3);
	} else if (strcmp(action, "input") == 0) {
		prepare_input(words, (GLenum)numbers[2], numbers[3]);
		glVertexAttribDivisor(0, (GLuint)numbers[5]);
		glDrawArrays(GL_TRIANGLES, 0, numbers[4]);
	} else if (strcmp(action, "indexed") == 0) {
		prepare_input(words, GL_FLOAT, 4);
		make_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof(GLuint));
		glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, sizeof(GLuint), &numbers[2]);
		glDrawElementsInstanced(GL_POINTS, 1, GL_UNSIGNED_INT, NULL, 1);
	} else if (strcmp(action, "samples") == 0) {
		make_target(GL_R8, numbers[1], numbers[0]);
	} else if (strcmp(action, "line") == 0) {
		glLineWidth((GLfloat)numbers[0]);
	} else if (strcmp(action, "storage") == 0) {
		make_buffer(GL_SHADER_STORAGE_BUFFER, numbers[0]);
	} else if (strcmp(action, "rebound") == 0) {
		glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, make_buffer(GL_ARRAY_BUFFER, numbers[0]));
	} else if (strcmp(action, "binding") == 0) {
		glBindBufferBase(
			GL_SHADER_STORAGE_BUFFER, (GLuint)numbers[0], make_buffer(GL_ARRAY_BUFFER, 16));
	} else if (strcmp(action, "offset") == 0) {
		glBindBufferRange(
			GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, 1024), numbers[0], 16);
	} else if (strcmp(action, "texture") == 0) {
		make_texture(GL_TEXTURE_2D, (GLenum)numbers[1], numbers[0]);
	} else if (strcmp(action, "layers") == 0) {
		make_texture(GL_TEXTURE_2D_ARRAY, GL_R8, numbers[0]);
	} else if (strcmp(action, "target") == 0) {
		make_target(GL_RGBA8, numbers[0], 0);
	} else if (strcmp(action, "viewport") == 0) {
		glViewport(0, 0, numbers[0], 1);
	} else if (strcmp(action, "image") == 0) {
		GLenum format = (GLenum)numbers[0];
		glBindImageTexture(
			0, make_texture(GL_TEXTURE_2D, format, 1), 0, 0, 0, GL_WRITE_ONLY, format);
	} else if (strcmp(action, "timer") == 0) {
		GLuint query;
		glGenQueries(1, &query);
		glBeginQuery(TIME_ELAPSED, query);
	} else if (strcmp(action, "by-name") == 0) {
		eglGetProcAddress("glBlendBarrier")();
	} else if (strcmp(action, "newer") == 0) {
		glBlendBarrier();
	} else {
		return strcmp(action, "context") == 0 || strcmp(action, "resets") == 0;
	}
	return true;
}

int main(int argc, char **argv) {
	const char *action = argc > 1 ? argv[1] : "";
	GLint numbers[WORDS_MAX] = {0};
	for (int i = 0; i < WORDS_MAX && i + 2 < argc; i++) {
		numbers[i] = (GLint)strtol(argv[i + 2], NULL, 0);
	}
	bool resets = strcmp(action, "resets") == 0;
	if (!make_context(strcmp(action, "context") == 0 ? numbers[0] : 1,
			resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_NONE,
			EGL_LOSE_CONTEXT_ON_RESET)) {
		return 1;
	}
	if (argc == 1) {
		print_limits();
	} else if (!attempt(action, argv + 2, numbers)) {
		return 2;
	}
	return glGetError() != GL_NO_ERROR;
}
