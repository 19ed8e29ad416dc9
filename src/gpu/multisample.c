/* Creates the multisampled target, and clears and resolves it with the least memory traffic. */
#define LOG_MODULE "gpu"
#include "gpu/multisample.h"

#include "base/log.h"
#include "gpu/framebuffer.h"

/* One of colour, and two of depth. */
#define BYTES_A_SAMPLE 3

static GLuint attach(const struct multisample *target, GLenum attachment, GLenum format) {
	GLuint renderbuffer = 0;
	glGenRenderbuffers(1, &renderbuffer);
	glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
	glRenderbufferStorageMultisample(
		GL_RENDERBUFFER, MULTISAMPLE_SAMPLES, format, target->width, target->height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
	return renderbuffer;
}

void multisample_init(struct multisample *target, struct pool *pool, int width, int height) {
	*target = (struct multisample){.width = width, .height = height};
	if (pool->gpu->failed) {
		return;
	}
	glGenFramebuffers(1, &target->framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
	target->colour = attach(target, GL_COLOR_ATTACHMENT0, GL_R8);
	target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16);
	if (glGetError() != GL_NO_ERROR ||
		glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
		log_error("the GPU has no room for a multisampled %dx%d picture; choose a smaller size",
			width, height);
		pool->gpu->failed = true;
		return;
	}
	size_t bytes = (size_t)width * (size_t)height * MULTISAMPLE_SAMPLES * BYTES_A_SAMPLE;
	pool->bytes += bytes;
	pool->gpu->bytes += bytes;
}

void multisample_finish(struct multisample *target) {
	glDeleteFramebuffers(1, &target->framebuffer);
	glDeleteRenderbuffers(1, &target->colour);
	glDeleteRenderbuffers(1, &target->depth);
	*target = (struct multisample){0};
}

void multisample_begin(const struct multisample *target, float level) {
	glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
	glViewport(0, 0, target->width, target->height);
	framebuffer_clear(GL_COLOR, (const float[]){level, 0, 0, 0});
	framebuffer_clear(GL_DEPTH, (const float[]){1});
}

void multisample_resolve(const struct multisample *target, GLuint framebuffer) {
	/* The blit submits the drawing, so the depth must be given up first. */
	framebuffer_discard(GL_DEPTH_ATTACHMENT);
	framebuffer_resolve(framebuffer, target->width, target->height);
	glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, 1, (const GLenum[]){GL_COLOR_ATTACHMENT0});
}
