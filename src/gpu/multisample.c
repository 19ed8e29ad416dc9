/* Creates the multisampled target, and clears and resolves it with the least memory traffic. */
#define LOG_MODULE "gpu"
#include "gpu/multisample.h"

#include <stdlib.h>

#include "base/log.h"
#include "gpu/framebuffer.h"
#include "gpu/pass.h"

#define COLOUR_BYTES 1
#define DEPTH_BYTES 2

struct multisample_storage {
	struct gpu *gpu;
	GLuint samples, sample_depths, depths; /* renderbuffers */
	int width, height;
	int users;
};

static size_t storage_bytes(const struct multisample_storage *storage) {
	return (size_t)storage->width * (size_t)storage->height *
		(MULTISAMPLE_SAMPLES * (COLOUR_BYTES + DEPTH_BYTES) + DEPTH_BYTES);
}

static GLuint create_renderbuffer(GLenum format, int samples, int width, int height) {
	GLuint renderbuffer = 0;
	glGenRenderbuffers(1, &renderbuffer);
	glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
	glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
	return renderbuffer;
}

/* Returns NULL if memory runs out. */
static struct multisample_storage *acquire_storage(struct gpu *gpu, int width, int height) {
	struct multisample_storage *storage = gpu->multisample;
	if (!storage || storage->width != width || storage->height != height) {
		storage = malloc(sizeof(*storage));
		if (!storage) {
			return NULL;
		}
		*storage = (struct multisample_storage){.gpu = gpu, .width = width, .height = height};
		storage->samples = create_renderbuffer(GL_R8, MULTISAMPLE_SAMPLES, width, height);
		storage->sample_depths =
			create_renderbuffer(PASS_DEPTH_FORMAT, MULTISAMPLE_SAMPLES, width, height);
		storage->depths = create_renderbuffer(PASS_DEPTH_FORMAT, 0, width, height);
		gpu->bytes += storage_bytes(storage);
		gpu->multisample = storage;
	}
	storage->users++;
	return storage;
}

static void release_storage(struct multisample_storage *storage) {
	if (!storage || --storage->users > 0) {
		return;
	}
	glDeleteRenderbuffers(
		3, (const GLuint[]){storage->samples, storage->sample_depths, storage->depths});
	storage->gpu->bytes -= storage_bytes(storage);
	if (storage->gpu->multisample == storage) {
		storage->gpu->multisample = NULL;
	}
	free(storage);
}

static void attach(GLenum attachment, GLuint renderbuffer) {
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static GLuint bind_new_framebuffer(void) {
	GLuint framebuffer = 0;
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	return framebuffer;
}

static bool is_complete(void) {
	return glGetError() == GL_NO_ERROR &&
		glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool create_framebuffers(struct multisample *target, GLuint texture) {
	target->framebuffer = bind_new_framebuffer();
	attach(GL_COLOR_ATTACHMENT0, target->storage->samples);
	attach(GL_DEPTH_ATTACHMENT, target->storage->sample_depths);
	bool complete = is_complete();
	target->direct = bind_new_framebuffer();
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
	attach(GL_DEPTH_ATTACHMENT, target->storage->depths);
	return is_complete() && complete;
}

void multisample_init(
	struct multisample *target, struct gpu *gpu, GLuint texture, int width, int height) {
	*target = (struct multisample){.width = width, .height = height};
	if (gpu->failed) {
		return;
	}
	target->storage = acquire_storage(gpu, width, height);
	if (!target->storage || !create_framebuffers(target, texture)) {
		log_error("the GPU has no room for a multisampled %dx%d picture; choose a smaller size",
			width, height);
		gpu->failed = true;
	}
}

void multisample_finish(struct multisample *target) {
	glDeleteFramebuffers(2, (const GLuint[]){target->framebuffer, target->direct});
	release_storage(target->storage);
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
