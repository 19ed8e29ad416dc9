/* Checks draws, and the vertex input that they read, against a Pi's limits. */
#include <stdint.h>
#include <stdlib.h>

#include "pi.h"

/* OpenGL has no query for this. Mesa's v3d silently uses it in place of a larger divisor. */
#define DIVISOR_MAX 65535

void glLineWidth(GLfloat width) {
	pi_at_most((long long)width, PI_ALIASED_LINE_WIDTH_RANGE, "a line's width");
	REAL(glLineWidth)(width);
}

static GLint of_input(GLuint index, GLenum name) {
	GLint value = 0;
	glGetVertexAttribiv(index, name, &value);
	return value;
}

/* Mesa converts the formats that v3d lacks on the CPU, which first waits for the GPU. */
static GLint input_bytes(GLuint index) {
	GLint type = of_input(index, GL_VERTEX_ATTRIB_ARRAY_TYPE);
	GLint size = of_input(index, GL_VERTEX_ATTRIB_ARRAY_SIZE);
	bool integer = of_input(index, GL_VERTEX_ATTRIB_ARRAY_INTEGER);
	if (type == GL_FIXED || (type == GL_UNSIGNED_INT && !integer) ||
		(type == GL_HALF_FLOAT && size == 3)) {
		pi_violation("vertex input of %d times type %#x, which the CPU would convert", size, type);
	}
	switch (type) {
	case GL_BYTE:
	case GL_UNSIGNED_BYTE:
	case GL_INT_2_10_10_10_REV:
	case GL_UNSIGNED_INT_2_10_10_10_REV:
		return size;
	case GL_SHORT:
	case GL_UNSIGNED_SHORT:
	case GL_HALF_FLOAT:
		return 2 * size;
	default:
		return 4 * size;
	}
}

static GLint64 buffer_bytes(GLuint buffer) {
	GLint previous = pi_integer(GL_COPY_READ_BUFFER_BINDING);
	GLint64 bytes = 0;
	glBindBuffer(GL_COPY_READ_BUFFER, buffer);
	glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
	glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)previous);
	return bytes;
}

/* llvmpipe reads zeros beyond the end of a buffer, but v3d reads whatever memory is there. */
static void check_input(GLuint index, long long last_vertex, GLsizei instances) {
	GLint divisor = of_input(index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR);
	GLint buffer = of_input(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
	GLuint binding = (GLuint)of_input(index, GL_VERTEX_ATTRIB_BINDING);
	GLint stride = 0;
	GLint64 offset = 0;
	glGetIntegeri_v(GL_VERTEX_BINDING_STRIDE, binding, &stride);
	glGetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &offset);
	offset += of_input(index, GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
	pi_at_most(divisor, DIVISOR_MAX, "instances that share an element");
	long long last = divisor ? (instances - 1) / divisor : last_vertex;
	pi_at_most(offset + last * stride + input_bytes(index),
		buffer ? buffer_bytes((GLuint)buffer) : 0, "bytes read from a vertex buffer");
}

static bool vertex_shader_samples(void) {
	GLuint program = (GLuint)pi_integer(GL_CURRENT_PROGRAM);
	bool found = false;
	for (GLint i = pi_resource_count(program, GL_UNIFORM); i-- > 0;) {
		found |= pi_property(program, GL_UNIFORM, i, GL_TYPE) == GL_SAMPLER_2D &&
			pi_property(program, GL_UNIFORM, i, GL_REFERENCED_BY_VERTEX_SHADER);
	}
	return found;
}

static void check_draw(long long last_vertex, GLsizei instances) {
	pi_check_filtering();
	pi_check_target();
	for (GLuint i = 0; i < PI_MAX_VERTEX_ATTRIBS; i++) {
		if (of_input(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED)) {
			check_input(i, last_vertex, instances);
			if (!vertex_shader_samples()) {
				pi_violation("vertex input with no sampler, which would not wait for compute");
			}
		}
	}
}

void glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instancecount) {
	check_draw((long long)first + count - 1, instancecount);
	REAL(glDrawArraysInstanced)(mode, first, (GLsizei)pi_unless_dry((GLuint)count), instancecount);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
	glDrawArraysInstanced(mode, first, count, 1);
}

/* In a dry run nothing has written the indices, so they count as 0. */
static GLuint largest_index(const void *offset, GLsizei count) {
	GLsizeiptr bytes = (GLsizeiptr)sizeof(GLuint) * count;
	GLuint buffer = (GLuint)pi_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING);
	pi_at_most((intptr_t)offset + bytes, buffer ? buffer_bytes(buffer) : 0, "bytes of indices");
	GLuint largest = 0;
	if (pi_unless_dry((GLuint)count)) {
		const GLuint *indices =
			glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)offset, bytes, GL_MAP_READ_BIT);
		for (GLsizei i = 0; indices && i < count; i++) {
			largest = indices[i] > largest ? indices[i] : largest;
		}
		glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
	}
	return largest;
}

void glDrawElementsInstanced(
	GLenum mode, GLsizei count, GLenum type, const void *indices, GLsizei instancecount) {
	if (type != GL_UNSIGNED_INT) {
		pi_violation("indices of type %#x, which these checks cannot read", type);
	}
	check_draw(largest_index(indices, count), instancecount);
	count = (GLsizei)pi_unless_dry((GLuint)count);
	REAL(glDrawElementsInstanced)(mode, count, type, indices, instancecount);
}

/* These two would take most of a dry run's time at a large size. */
void glClear(GLbitfield mask) {
	REAL(glClear)(pi_unless_dry(mask));
}

void glBlitFramebuffer(GLint srcX0, GLint srcY0, GLint srcX1, GLint srcY1, GLint dstX0, GLint dstY0,
	GLint dstX1, GLint dstY1, GLbitfield mask, GLenum filter) {
	mask = pi_unless_dry(mask);
	REAL(glBlitFramebuffer)(srcX0, srcY0, srcX1, srcY1, dstX0, dstY0, dstX1, dstY1, mask, filter);
}
