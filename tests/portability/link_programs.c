/*
 * Compiles and links shaders with whatever driver EGL finds. Usage: link_programs FILE...
 * A .comp is a program, and so is a .vert with the .frag that follows it. Each program's name goes
 * to standard error ahead of what the driver prints there, and "linked" or "failed" after.
 */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_context(void) {
	const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
	EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
	if (!eglInitialize(display, NULL, NULL)) {
		return false;
	}
	EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
	return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static GLenum stage_of(const char *path) {
	const char *suffix = strrchr(path, '.');
	if (suffix && strcmp(suffix, ".vert") == 0) {
		return GL_VERTEX_SHADER;
	}
	return suffix && strcmp(suffix, ".frag") == 0 ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

/* A file that cannot be read or compiled shows up as a failure to link. */
static void attach(GLuint program, const char *path) {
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

static void link_and_report(GLuint program) {
	GLint linked = GL_FALSE;
	char log[4096] = "";
	glLinkProgram(program);
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	glGetProgramInfoLog(program, sizeof(log), NULL, log);
	fprintf(stderr, "%s\n%s\n", log, linked ? "linked" : "failed");
}

int main(int argc, char **argv) {
	if (!make_context()) {
		fprintf(stderr, "no OpenGL ES 3.1 context: EGL error %#x\n", (unsigned)eglGetError());
		return 1;
	}
	fprintf(stderr, "renderer %s\n", glGetString(GL_RENDERER));
	for (int i = 1; i < argc; i++) {
		fprintf(stderr, "program %s\n", argv[i]);
		GLuint program = glCreateProgram();
		attach(program, argv[i]);
		if (stage_of(argv[i]) == GL_VERTEX_SHADER && i + 1 < argc) {
			attach(program, argv[++i]);
		}
		link_and_report(program);
	}
	return 0;
}
