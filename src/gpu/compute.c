/* Wraps OpenGL's dispatch, draw, barrier and binding calls, and tells the watcher of each pass. */
#include "gpu/compute.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

#define GROUPS_PER_AXIS 65535
/* Each thread of a team repeats the set-up of its item, so it must get at least this many rows. */
#define TEAM_ROWS_MIN 2
#define TEAM_MAX 64

static struct pass_watcher *watcher;

void compute_watch(struct pass_watcher *next) {
	watcher = next;
}

struct pass_watcher *compute_watcher(void) {
	return watcher;
}

static void dispatch(GLuint program, uint32_t columns, uint32_t rows) {
	glUseProgram(program);
	if (watcher &&
		!watcher->begin(watcher, &(struct pass_run){program, .groups = {columns, rows}})) {
		return;
	}
	glDispatchCompute(columns, rows, 1);
	if (watcher) {
		watcher->end(watcher);
	}
}

void compute_items(GLuint program, uint32_t count, uint32_t per_group) {
	uint32_t groups = divide_up(count, per_group);
	if (groups == 0) {
		return;
	}
	uint32_t rows = divide_up(groups, GROUPS_PER_AXIS);
	dispatch(program, divide_up(groups, rows), rows);
}

void compute_pass(GLuint program, uint32_t count, uint32_t per_group) {
	compute_items(program, count, per_group);
	compute_barrier();
}

uint32_t compute_teams(const struct gpu *gpu, GLuint program, uint32_t count, double rows) {
	double size = fmin((double)gpu->caps.idle_threads / count, rows / TEAM_ROWS_MIN);
	uint32_t bits = (uint32_t)log2(clamp(size, 1, TEAM_MAX));
	glProgramUniform1ui(program, 0, bits);
	return 1U << bits;
}

void compute_pixels(GLuint program, int width, int height) {
	dispatch(program, divide_up(width, GROUP_SIDE), divide_up(height, GROUP_SIDE));
}

void draw_covering(int vertices) {
	if (watcher) {
		GLint program = 0;
		glGetIntegerv(GL_CURRENT_PROGRAM, &program);
		struct pass_run run = {program, .primitive = GL_TRIANGLES, .vertices = vertices,
			.instances = 1, .covering = true};
		if (!watcher->begin(watcher, &run)) {
			return;
		}
	}
	glDrawArrays(GL_TRIANGLES, 0, vertices);
	if (watcher) {
		watcher->end(watcher);
	}
}

void memory_barrier(GLbitfield bits) {
	if (watcher) {
		watcher->barrier(watcher);
	}
	glMemoryBarrier(bits);
}

void compute_barrier(void) {
	memory_barrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
		GL_TEXTURE_FETCH_BARRIER_BIT);
}

void bind_storage(GLuint binding, GLuint buffer) {
	glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
}

void bind_texture(GLuint unit, GLuint texture) {
	glActiveTexture(GL_TEXTURE0 + unit);
	glBindTexture(GL_TEXTURE_2D, texture);
}

void bind_volume(GLuint unit, GLuint texture) {
	glActiveTexture(GL_TEXTURE0 + unit);
	glBindTexture(GL_TEXTURE_3D, texture);
}

void bind_image(GLuint unit, GLuint texture, GLenum format) {
	glBindImageTexture(unit, texture, 0, GL_TRUE, 0, GL_WRITE_ONLY, format);
}

void bind_block(GLuint binding, GLuint buffer) {
	glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
}

void buffer_write(GLuint buffer, const void *data, size_t bytes) {
	glBindBuffer(GL_UNIFORM_BUFFER, buffer);
	glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)bytes, data);
}

bool buffer_read(GLuint buffer, size_t offset, void *data, size_t bytes) {
	memory_barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
	glBindBuffer(GL_COPY_READ_BUFFER, buffer);
	const void *mapped =
		glMapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
	if (!mapped) {
		return false;
	}
	memcpy(data, mapped, bytes);
	return glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void *buffer_copy_out(GLuint buffer, size_t bytes) {
	void *data = bytes ? malloc(bytes) : NULL;
	if (data && !buffer_read(buffer, 0, data, bytes)) {
		free(data);
		return NULL;
	}
	return data;
}
