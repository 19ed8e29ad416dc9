/* Reads from the GPU into a buffer, with a fence that says when the data has arrived. */
#define LOG_MODULE "gpu"
#include "gpu/readback.h"

#include <assert.h>

#include "base/log.h"
#include "gpu/compute.h"

bool readback_init(struct readback *readback, struct gpu *gpu, size_t bytes) {
	*readback = (struct readback){.bytes = bytes};
	gpu->bytes += bytes;
	glGenBuffers(1, &readback->buffer);
	glBindBuffer(GL_COPY_READ_BUFFER, readback->buffer);
	glBufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
	GLenum error = glGetError();
	if (error != GL_NO_ERROR) {
		log_error("the GPU refused %zu bytes to read into (GL error %#x)", bytes, error);
		readback_finish(readback, gpu);
	}
	return error == GL_NO_ERROR;
}

void readback_finish(struct readback *readback, struct gpu *gpu) {
	if (readback->buffer) {
		glDeleteSync(readback->fence);
		glDeleteBuffers(1, &readback->buffer);
		gpu->bytes -= readback->bytes;
	}
	*readback = (struct readback){0};
}

static void set_fence(struct readback *readback) {
	glDeleteSync(readback->fence);
	readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
	/* A fence that is never handed to the GPU never signals. */
	glFlush();
}

void readback_start(struct readback *readback, const struct render_target *target) {
	assert((size_t)target->width * (size_t)target->height * 4 <= readback->bytes);
	glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
	glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
	glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
	/* Otherwise the pointer that render_target_read passes would be taken as an offset. */
	glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
	set_fence(readback);
}

void readback_start_storage(struct readback *readback) {
	memory_barrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
	set_fence(readback);
}

bool readback_ready(const struct readback *readback) {
	return readback->fence && glClientWaitSync(readback->fence, 0, 0) != GL_TIMEOUT_EXPIRED;
}

const void *readback_map(struct readback *readback) {
	glDeleteSync(readback->fence);
	readback->fence = NULL;
	glBindBuffer(GL_COPY_READ_BUFFER, readback->buffer);
	return glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)readback->bytes, GL_MAP_READ_BIT);
}

void readback_unmap(struct readback *readback) {
	glBindBuffer(GL_COPY_READ_BUFFER, readback->buffer);
	glUnmapBuffer(GL_COPY_READ_BUFFER);
}
