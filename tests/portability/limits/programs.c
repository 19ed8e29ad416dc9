/* Checks shaders, buffers and dispatches against a Pi's limits. */
#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pi.h"

/* Two threads may compile at once, so each shader is appended in a single write. */
static void log_shader(const char *text) {
	const char *path = getenv("PI_SHADER_LOG");
	int log = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644) : -1;
	if (log >= 0) {
		if (write(log, text, strlen(text) + 1) < 0) {
			perror(path);
		}
		close(log);
	}
}

/*
 * Renames each extension that is not in PI_EXTENSIONS, so that the compiler does not know it. Of
 * the names that start with GL_, only those of extensions have a lower-case letter.
 */
static void hide_extensions(char *text) {
	for (char *at = text; (at = strstr(at, "GL_")); at++) {
		size_t length = 0;
		bool small = false;
		for (; isalnum((unsigned char)at[length]) || at[length] == '_'; length++) {
			small |= islower((unsigned char)at[length]) != 0;
		}
		if (small && !pi_shows(at, length)) {
			at[0] = 'N';
			at[1] = 'O';
		}
	}
}

void glShaderSource(
	GLuint shader, GLsizei count, const GLchar *const *string, const GLint *length) {
	char *text = count == 1 && !length ? strdup(string[0]) : NULL;
	if (!text) {
		pi_violation("a shader in pieces, which these checks cannot read");
	}
	/* Mesa still accepts the shading language of 3.2 when it is limited to 3.1. */
	const char *version = strstr(text, "#version");
	pi_at_most(version ? strtol(version + strlen("#version"), NULL, 10) : 0, 310, "GLSL's version");
	log_shader(text);
	hide_extensions(text);
	REAL(glShaderSource)(shader, 1, (const GLchar *const *)&text, NULL);
	free(text);
}

void glCompileShader(GLuint shader) {
	REAL(glCompileShader)(shader);
	GLint compiled = 0;
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	if (!compiled) {
		char log[1024] = "";
		glGetShaderInfoLog(shader, sizeof(log), NULL, log);
		pi_violation("a shader does not compile: %s", log);
	}
}

GLint pi_resource_count(GLuint program, GLenum interface) {
	GLint count = 0;
	glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
	return count;
}

GLint pi_property(GLuint program, GLenum interface, GLint index, GLenum property) {
	GLint value = 0;
	glGetProgramResourceiv(program, interface, (GLuint)index, 1, &property, 1, NULL, &value);
	return value;
}

/* Mesa 22 does not say which stage uses a block, so the stage is linked by itself. */
static int storage_blocks(GLuint shader) {
	GLuint alone = glCreateProgram();
	glProgramParameteri(alone, GL_PROGRAM_SEPARABLE, GL_TRUE);
	glAttachShader(alone, shader);
	REAL(glLinkProgram)(alone);
	GLint count = pi_resource_count(alone, GL_SHADER_STORAGE_BLOCK);
	glDeleteProgram(alone);
	return count;
}

static void check_storage_blocks(GLuint program) {
	GLint total = pi_resource_count(program, GL_SHADER_STORAGE_BLOCK);
	GLuint shaders[2];
	GLsizei count = 0;
	glGetAttachedShaders(program, 2, &count, shaders);
	for (GLsizei i = 0; i < count && total > 0; i++) {
		GLint stage = 0;
		glGetShaderiv(shaders[i], GL_SHADER_TYPE, &stage);
		if (stage == GL_VERTEX_SHADER) {
			pi_at_most(storage_blocks(shaders[i]), PI_MAX_VERTEX_SHADER_STORAGE_BLOCKS,
				"storage blocks in a vertex shader");
		} else {
			pi_at_most(total,
				stage == GL_COMPUTE_SHADER ? PI_MAX_COMPUTE_SHADER_STORAGE_BLOCKS
										   : PI_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS,
				"storage blocks");
		}
	}
}

/* GL cannot say how much shared memory a program has, but llvmpipe links no more than a Pi's. */
void glLinkProgram(GLuint program) {
	REAL(glLinkProgram)(program);
	GLint linked = 0;
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (!linked) {
		char log[1024] = "";
		glGetProgramInfoLog(program, sizeof(log), NULL, log);
		pi_violation("a program does not link: %s", log);
	}
	check_storage_blocks(program);
}

void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
	if (target == GL_SHADER_STORAGE_BUFFER) {
		pi_at_most(size, PI_MAX_SHADER_STORAGE_BLOCK_SIZE, "bytes in a storage buffer");
	}
	REAL(glBufferData)(target, size, data, usage);
}

/* A buffer made for another use may still be bound as storage. */
static void check_binding(GLenum target, GLuint index, GLint64 offset, GLint64 size) {
	if (target == GL_SHADER_STORAGE_BUFFER) {
		pi_at_most(size, PI_MAX_SHADER_STORAGE_BLOCK_SIZE, "bytes bound as storage");
		pi_at_most(index, PI_MAX_SHADER_STORAGE_BUFFER_BINDINGS - 1, "a storage binding");
	} else {
		pi_at_most(offset % PI_UNIFORM_BUFFER_OFFSET_ALIGNMENT, 0, "bytes out of alignment");
	}
}

void glBindBufferBase(GLenum target, GLuint index, GLuint buffer) {
	REAL(glBindBufferBase)(target, index, buffer);
	GLint64 size = 0;
	if (buffer) {
		glGetBufferParameteri64v(target, GL_BUFFER_SIZE, &size);
	}
	check_binding(target, index, 0, size);
}

void glBindBufferRange(
	GLenum target, GLuint index, GLuint buffer, GLintptr offset, GLsizeiptr size) {
	check_binding(target, index, offset, size);
	REAL(glBindBufferRange)(target, index, buffer, offset, size);
}

GLuint pi_unless_dry(GLuint count) {
	return getenv("PI_DRY") ? 0 : count;
}

void glDispatchCompute(GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z) {
	const GLuint groups[3] = {num_groups_x, num_groups_y, num_groups_z};
	GLint size[3] = {0};
	glGetProgramiv((GLuint)pi_integer(GL_CURRENT_PROGRAM), GL_COMPUTE_WORK_GROUP_SIZE, size);
	pi_at_most((long long)size[0] * size[1] * size[2], PI_MAX_COMPUTE_WORK_GROUP_INVOCATIONS,
		"invocations in a group");
	for (int axis = 0; axis < 3; axis++) {
		pi_at_most(groups[axis], PI_MAX_COMPUTE_WORK_GROUP_COUNT, "groups on an axis");
	}
	pi_check_filtering();
	REAL(glDispatchCompute)(pi_unless_dry(num_groups_x), num_groups_y, num_groups_z);
}

/* Throng dispatches indirectly only to prime a program, with no groups. */
void glDispatchComputeIndirect(GLintptr indirect) {
	const GLuint *groups =
		glMapBufferRange(GL_DISPATCH_INDIRECT_BUFFER, indirect, sizeof(GLuint[3]), GL_MAP_READ_BIT);
	pi_at_most(groups ? groups[0] : 1, 0, "groups in an indirect dispatch, which stalls the CPU");
	glUnmapBuffer(GL_DISPATCH_INDIRECT_BUFFER);
	if (pi_unless_dry(1)) {
		REAL(glDispatchComputeIndirect)(indirect);
	}
}
