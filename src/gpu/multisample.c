/* Creates the multisampled target, and clears and resolves it with the least memory traffic. */
#define LOG_MODULE "gpu"
#include "gpu/multisample.h"

#include "base/log.h"
#include "gpu/framebuffer.h"

#define COLOUR_BYTES 1
#define DEPTH_BYTES 2

static GLuint bind_new_framebuffer(void) {
	GLuint framebuffer = 0;
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	return framebuffer;
}

static GLuint attach(const struct multisample *target, GLenum attachment, int samples) {
	GLenum format = attachment == GL_DEPTH_ATTACHMENT ? PASS_DEPTH_FORMAT : GL_R8;
	GLuint renderbuffer = 0;
	glGenRenderbuffers(1, &renderbuffer);
	glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
	glRenderbufferStorageMultisample(
		GL_RENDERBUFFER, samples, format, target->width, target->height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
	return renderbuffer;
}

static bool is_complete(void) {
	return glGetError() == GL_NO_ERROR &&
		glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void multisample_init(
	struct multisample *target, struct pool *pool, GLuint texture, int width, int height) {
	*target = (struct multisample){.width = width, .height = height};
	if (pool->gpu->failed) {
		return;
	}
	target->framebuffer = bind_new_framebuffer();
	target->samples = attach(target, GL_COLOR_ATTACHMENT0, MULTISAMPLE_SAMPLES);
	target->sample_depths = attach(target, GL_DEPTH_ATTACHMENT, MULTISAMPLE_SAMPLES);
	bool complete = is_complete();
	target->direct = bind_new_framebuffer();
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
	target->depths = attach(target, GL_DEPTH_ATTACHMENT, 0);
	if (!is_complete() || !complete) {
		log_error("the GPU has no room for a multisampled %dx%d picture; choose a smaller size",
			width, height);
		pool->gpu->failed = true;
		return;
	}
	size_t bytes = (size_t)width * (size_t)height *
		(MULTISAMPLE_SAMPLES * (COLOUR_BYTES + DEPTH_BYTES) + DEPTH_BYTES);
	pool->bytes += bytes;
	pool->gpu->bytes += bytes;
}

void multisample_finish(struct multisample *target) {
	glDeleteFramebuffers(2, (const GLuint[]){target->framebuffer, target->direct});
	glDeleteRenderbuffers(
		3, (const GLuint[]){target->samples, target->sample_depths, target->depths});
	*target = (struct multisample){0};
}

void multisample_begin(const struct multisample *target, bool multisampled, float level) {
	glBindFramebuffer(GL_FRAMEBUFFER, multisampled ? target->framebuffer : target->direct);
	glViewport(0, 0, target->width, target->height);
	framebuffer_clear(GL_COLOR, (const float[]){level, 0, 0, 0});
	framebuffer_clear(GL_DEPTH, (const float[]){1});
}

void multisample_end(const struct multisample *target, bool multisampled) {
	/* The blit submits the drawing, so the depth must be given up first. */
	framebuffer_discard(GL_DEPTH_ATTACHMENT);
	if (multisampled) {
		framebuffer_resolve(target->direct, target->width, target->height);
		glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
		framebuffer_discard(GL_COLOR_ATTACHMENT0);
	}
}
