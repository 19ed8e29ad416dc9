/* The buffers that the GPU draws and one display reads. */
#pragma once

#include "gpu/render_target.h"
#include "output/kms/api.h"
#include "output/kms/context.h"

struct scanout_frame {
	struct gbm_bo *buffer; /* NULL if there is no such frame */
	uint32_t fb; /* the kernel's id for it */
	struct screen_size drawn; /* the top left corner that holds the picture */
};

struct swapchain {
	const struct kms_context *context;
	struct gbm_surface *buffers;
	EGLSurface window;
	bool explicit_modifier;
	bool scales; /* the plane passed a test of enlarging half of each side of such a buffer */
	struct scanout_frame ready; /* drawn, and not yet given to the kernel */
	struct scanout_frame queued; /* waiting for its flip */
	struct scanout_frame shown; /* being scanned out */
	/* Where frames are drawn. Its framebuffer is 0, the window itself, except on llvmpipe. */
	struct render_target shadow;
};

/*
 * Finds a kind of buffer that `api` will show on `pipeline` beside the `others`. Returns false if
 * there is none.
 */
bool swapchain_init(struct swapchain *swapchain, const struct kms_context *context,
	const struct card *card, const struct kms_api *api, const struct pipeline *pipeline,
	const struct pipelines *others);
/* Leaves the swapchain zeroed, and is safe on one that is. */
void swapchain_finish(struct swapchain *swapchain);

/* Whether another frame can be drawn without waiting. */
bool swapchain_has_room(const struct swapchain *swapchain);
/* Makes the swapchain's EGL surface current. */
bool swapchain_begin(const struct swapchain *swapchain);
/* Ends the frame, which is then ready. */
bool swapchain_end(struct swapchain *swapchain, const struct card *card, struct screen_size drawn);

/* Call this when the kernel has accepted the ready frame, which is then queued. */
void swapchain_sent(struct swapchain *swapchain);
/* The queued frame is now on the screen, so the buffer before it can be drawn into again. */
void swapchain_flipped(struct swapchain *swapchain);
/* Releases a frame that will never reach the screen. The frame may be empty. */
void swapchain_discard(struct swapchain *swapchain, struct scanout_frame *frame);
