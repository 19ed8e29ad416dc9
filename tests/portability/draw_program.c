/*
 * Links one program, and draws with it unless it is a compute shader, so that the driver generates
 * the code of a real draw. Usage: draw_program FILE.comp | FILE.vert FILE.frag points|triangles
 * The vertex shader then writes just what the fragment shader reads, in the order that it reads it.
 */
#include <GLES3/gl31.h>

#include "context.h"
#include "shader_file.h"

static void draw(GLuint program, GLenum mode) {
	GLuint pixel = 0;
	GLuint framebuffer = 0;
	glGenRenderbuffers(1, &pixel);
	glBindRenderbuffer(GL_RENDERBUFFER, pixel);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
	glViewport(0, 0, 1, 1);

	/* v3d cannot draw with a uniform block that has no buffer. */
	static const char zeros[16384];
	GLuint buffer = 0;
	GLint bindings = 0;
	glGenBuffers(1, &buffer);
	glGetIntegerv(GL_MAX_UNIFORM_BUFFER_BINDINGS, &bindings);
	for (GLint i = 0; i < bindings; i++) {
		glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)i, buffer);
	}
	glBufferData(GL_UNIFORM_BUFFER, sizeof(zeros), zeros, GL_STATIC_DRAW);
	glUseProgram(program);
	glDrawArrays(mode, 0, 3);
}

int main(int argc, char **argv) {
	bool draws = argc == 4;
	if ((argc != 2 && !draws) || !make_context(1, EGL_NONE, 0)) {
		fputs("wrong arguments, or no OpenGL ES 3.1 context\n", stderr);
		return EXIT_FAILURE;
	}
	GLuint program = glCreateProgram();
	attach_file(program, argv[1]);
	if (draws) {
		attach_file(program, argv[2]);
	}
	GLint linked = GL_FALSE;
	glLinkProgram(program);
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (linked && draws) {
		draw(program, strcmp(argv[3], "points") == 0 ? GL_POINTS : GL_TRIANGLES);
	}
	return linked && glGetError() == GL_NO_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
