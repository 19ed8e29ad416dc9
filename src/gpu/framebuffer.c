/* Wraps OpenGL's clear, invalidate and blit calls, and tells the watcher of each. */
#include "gpu/framebuffer.h"

#include "gpu/compute.h"

/* Returns whether to carry the event out. */
static bool report(enum framebuffer_event event, bool depth) {
	struct pass_watcher *watcher = compute_watcher();
	return !watcher || !watcher->framebuffer || watcher->framebuffer(watcher, event, depth);
}

void framebuffer_clear(GLenum buffer, const float *values) {
	if (report(FRAMEBUFFER_CLEAR, buffer == GL_DEPTH)) {
		glClearBufferfv(buffer, 0, values);
	}
}

void framebuffer_discard(GLenum attachment) {
	if (report(FRAMEBUFFER_DISCARD, attachment == GL_DEPTH_ATTACHMENT)) {
		glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &attachment);
	}
}

void framebuffer_resolve(GLuint target, int width, int height) {
	bool wanted = report(FRAMEBUFFER_RESOLVE, false);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
	if (wanted) {
		glBlitFramebuffer(
			0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	}
}
