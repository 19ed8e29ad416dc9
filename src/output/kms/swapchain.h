/* The buffers that the GPU draws and one display reads. */
#pragma once

#include "gpu/render_target.h"
#include "output/kms/api.h"
#include "output/kms/surface.h"

struct frame {
	struct gbm_bo *buffer; /* NULL if there is no such frame */
	uint32_t fb; /* the kernel's id for it */
	struct screen_size drawn; /* the top left corner that holds the picture */
};

struct swapchain {
	const struct surface *surface;
	struct gbm_surface *buffers;
	EGLSurface window;
	bool explicit_modifier;
	bool scales; /* the plane passed a test of enlarging half of each side of such a buffer */
	struct frame ready; /* drawn, and not yet given to the kernel */
	struct frame queued; /* waiting for its flip */
	struct frame shown; /* being scanned out */
	/* Where frames are drawn. Its framebuffer is 0, the window itself, except in software. */
	struct render_target canvas;
};

/* Finds a kind of buffer that `api` will show on `route` beside the `spared`. False if none. */
bool swapchain_init(struct swapchain *swapchain, const struct surface *surface,
	const struct card *card, const struct kms_api *api, const struct route *route,
	const struct routes *spared);
/* Leaves it zeroed, and is safe on one that is. */
void swapchain_finish(struct swapchain *swapchain);

/* Whether another frame can be drawn without waiting. */
bool swapchain_has_room(const struct swapchain *swapchain);
/* Makes the canvas the one to draw on. */
bool swapchain_begin(const struct swapchain *swapchain);
/* Ends the frame, which is then ready. */
bool swapchain_end(struct swapchain *swapchain, const struct card *card, struct screen_size drawn);

/* The kernel has the ready frame. */
void swapchain_sent(struct swapchain *swapchain);
/* The queued frame is now on the screen, so the buffer before it can be drawn into again. */
void swapchain_flipped(struct swapchain *swapchain);
/* One of its frames, if it has it, will never reach the screen. */
void swapchain_discard(struct swapchain *swapchain, struct frame *frame);
