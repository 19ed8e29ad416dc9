/*
 * pi-limits.so is preloaded to make llvmpipe answer as a Raspberry Pi does, and to abort a program
 * that asks for more than a Pi has. It reads these variables:
 *
 *   PI_EXTENSIONS  the extensions to report, separated by spaces. Without it there are none.
 *   PI_SHADER_LOG  a file to which each shader's text is added, with a zero byte after it.
 *   PI_DRY         if set, dispatches and draws are checked but do no work, so size costs no time.
 */
#pragma once

#include <GLES3/gl31.h>
#include <dlfcn.h>
#include <stdbool.h>

enum {
#define LIMIT(name, value) PI_##name = (value),
#define AXIS_LIMIT LIMIT
#define RANGE_LIMIT LIMIT
#include "limits.def"
#undef RANGE_LIMIT
#undef AXIS_LIMIT
#undef LIMIT
};

/* Finds the driver's own version of a function that is replaced here. */
#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

__attribute__((format(printf, 1, 2))) _Noreturn void pi_violation(const char *format, ...);
void pi_at_most(long long value, long long limit, const char *what);
bool pi_shows(const char *extension, size_t length);
/* Reports a violation unless the extension is in PI_EXTENSIONS. */
void pi_needs(const char *extension, const char *what);

/* Returns how many groups or vertices to really run, which is 0 if PI_DRY is set. */
GLuint pi_unless_dry(GLuint count);

GLint pi_integer(GLenum name);
/* Returns one property of one of a program's resources. */
GLint pi_property(GLuint program, GLenum interface, GLint index, GLenum property);
GLint pi_resource_count(GLuint program, GLenum interface);

/* These check the textures that the current program samples, and the target that it draws into. */
void pi_check_filtering(void);
void pi_check_target(void);
