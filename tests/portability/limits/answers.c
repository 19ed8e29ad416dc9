/* Answers queries of limits and extensions as a Pi does, and treats any GL error as a violation. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pi.h"

/* Mesa reads this variable when EGL starts. */
__attribute__((constructor)) static void hold_version(void) {
	setenv("MESA_GLES_VERSION_OVERRIDE", "3.1", true);
}

void pi_violation(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	fputs("a Pi cannot do this: ", stderr);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	va_end(arguments);
	abort();
}

void pi_at_most(long long value, long long limit, const char *what) {
	if (value > limit) {
		pi_violation("%s: %lld, where it allows %lld", what, value, limit);
	}
}

static const char *extensions(void) {
	const char *list = getenv("PI_EXTENSIONS");
	return list ? list : "";
}

bool pi_shows(const char *extension, size_t length) {
	for (const char *at = extensions(); *(at += strspn(at, " ")); at += strcspn(at, " ")) {
		if (strcspn(at, " ") == length && strncmp(at, extension, length) == 0) {
			return true;
		}
	}
	return false;
}

void pi_needs(const char *extension, const char *what) {
	if (!pi_shows(extension, strlen(extension))) {
		pi_violation("%s without %s", what, extension);
	}
}

/* Returns false if `name` is not one of the limits in limits.def. */
static bool look_up(GLenum name, GLint *value) {
	static const GLint table[][2] = {
#define LIMIT(limit, most) {GL_##limit, (most)},
#define AXIS_LIMIT LIMIT
#define RANGE_LIMIT(limit, most)
#include "limits.def"
	};
	for (size_t i = 0; i < sizeof(table) / sizeof(*table); i++) {
		if ((GLenum)table[i][0] == name) {
			*value = table[i][1];
			return true;
		}
	}
	return false;
}

GLint pi_integer(GLenum name) {
	GLint value = 0;
	glGetIntegerv(name, &value);
	return value;
}

void glGetIntegerv(GLenum pname, GLint *data) {
	if (!look_up(pname, data)) {
		REAL(glGetIntegerv)(pname, data);
	}
}

void glGetIntegeri_v(GLenum target, GLuint index, GLint *data) {
	if (!look_up(target, data)) {
		REAL(glGetIntegeri_v)(target, index, data);
	}
}

void glGetInteger64v(GLenum pname, GLint64 *data) {
	GLint value;
	if (look_up(pname, &value)) {
		*data = value;
	} else {
		REAL(glGetInteger64v)(pname, data);
	}
}

void glGetFloatv(GLenum pname, GLfloat *data) {
	REAL(glGetFloatv)(pname, data);
	if (pname == GL_ALIASED_POINT_SIZE_RANGE) {
		data[1] = PI_ALIASED_POINT_SIZE_RANGE;
	} else if (pname == GL_ALIASED_LINE_WIDTH_RANGE) {
		data[1] = PI_ALIASED_LINE_WIDTH_RANGE;
	}
}

const GLubyte *glGetString(GLenum name) {
	switch (name) {
	case GL_EXTENSIONS:
		return (const GLubyte *)extensions();
	case GL_RENDERER:
		return (const GLubyte *)"V3D 4.2, its limits only";
	default:
		return REAL(glGetString)(name);
	}
}

const GLubyte *glGetStringi(GLenum name, GLuint index) {
	const char *text = (const char *)REAL(glGetStringi)(name, index);
	return (const GLubyte *)(text && !pi_shows(text, strlen(text)) ? "hidden" : text);
}

EGLContext eglCreateContext(
	EGLDisplay dpy, EGLConfig config, EGLContext share_context, const EGLint *attrib_list) {
	for (const EGLint *at = attrib_list; at && *at != EGL_NONE; at += 2) {
		if (at[0] == EGL_CONTEXT_MINOR_VERSION) {
			pi_at_most(at[1], 1, "the minor version of OpenGL ES 3");
		} else if (at[1] == EGL_LOSE_CONTEXT_ON_RESET) {
			pi_violation("notice of resets");
		}
	}
	return REAL(eglCreateContext)(dpy, config, share_context, attrib_list);
}

static void on_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
	const GLchar *message, const void *data) {
	(void)id, (void)severity, (void)data;
	if (source == GL_DEBUG_SOURCE_API && type == GL_DEBUG_TYPE_ERROR) {
		pi_violation("%.*s", length, message);
	}
}

/* Each context gets a debug callback, so that even an error that nobody asks for is seen. */
EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx) {
	EGLBoolean made = REAL(eglMakeCurrent)(dpy, draw, read, ctx);
	if (made && ctx) {
		glDebugMessageCallback(on_message, NULL);
		glEnable(GL_DEBUG_OUTPUT);
		glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
	}
	return made;
}

static void hidden_function(void) {
	pi_violation("a GL function found by name, which would escape these checks");
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
	static const char timers[] = "GL_EXT_disjoint_timer_query";
	/* With no list of devices the program takes the default one, which can be made llvmpipe. */
	if (strcmp(procname, "eglQueryDevicesEXT") == 0) {
		return NULL;
	}
	bool timer = strstr(procname, "Quer") && pi_shows(timers, strlen(timers));
	if (strncmp(procname, "gl", 2) == 0 && !timer) {
		return hidden_function;
	}
	return REAL(eglGetProcAddress)(procname);
}

void glBeginQuery(GLenum target, GLuint id) {
	if (target != GL_ANY_SAMPLES_PASSED && target != GL_ANY_SAMPLES_PASSED_CONSERVATIVE) {
		pi_needs("GL_EXT_disjoint_timer_query", "a timer");
	}
	REAL(glBeginQuery)(target, id);
}
