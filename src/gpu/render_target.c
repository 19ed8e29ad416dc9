/* Creates an offscreen framebuffer, and reads its pixels back. */
#define LOG_MODULE "gpu"
#include "gpu/render_target.h"

#include "base/log.h"

static size_t target_bytes(const struct render_target *target) {
	return (size_t)target->width * (size_t)target->height * 4;
}

bool render_target_init(struct render_target *target, struct gpu *gpu, int width, int height) {
	*target = (struct render_target){0};
	if (width > gpu->caps.texture_side || height > gpu->caps.texture_side) {
		log_error("%dx%d is too large for this GPU; keep each side to %d or less", width, height,
			gpu->caps.texture_side);
		return false;
	}
	target->width = width;
	target->height = height;
	gpu->bytes += target_bytes(target);
	glGenRenderbuffers(1, &target->renderbuffer);
	glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffer);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
	glGenFramebuffers(1, &target->framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
	glFramebufferRenderbuffer(
		GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target->renderbuffer);
	if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
		log_error("the GPU has no room for a %dx%d picture; choose a smaller size", width, height);
		render_target_finish(target, gpu);
		return false;
	}
	return true;
}

void render_target_finish(struct render_target *target, struct gpu *gpu) {
	glDeleteFramebuffers(1, &target->framebuffer);
	glDeleteRenderbuffers(1, &target->renderbuffer);
	gpu->bytes -= target_bytes(target);
	*target = (struct render_target){0};
}

bool render_target_read(const struct render_target *target, uint8_t *pixels) {
	glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
	glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
	GLenum error = glGetError();
	if (error != GL_NO_ERROR) {
		log_error("the GPU failed (GL error %#x); use fewer agents or a smaller size", error);
	}
	return error == GL_NO_ERROR;
}
