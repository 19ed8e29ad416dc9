#define LOG_MODULE "gbm"
#include "output/kms/swapchain.h"

#include <drm_fourcc.h>
#include <string.h>
#include <xf86drm.h>

#include "base/log.h"
#include "base/maths.h"
#include "output/kms/fb.h"

#define MODIFIERS_MAX 64

/* The layouts, tiled or compressed, that the plane can scan out. */
static unsigned plane_modifiers(
	const struct card *card, uint32_t plane, uint64_t modifiers[MODIFIERS_MAX]) {
	uint64_t supported = 0;
	if (drmGetCap(card->fd, DRM_CAP_ADDFB2_MODIFIERS, &supported) != 0 || !supported) {
		return 0;
	}
	uint32_t id = (uint32_t)card_property(card, plane, "IN_FORMATS").value;
	drmModePropertyBlobRes *blob = drmModeGetPropertyBlob(card->fd, id);
	drmModeFormatModifierIterator entry = {0};
	unsigned count = 0;
	while (blob && count < MODIFIERS_MAX && drmModeFormatModifierBlobIterNext(blob, &entry)) {
		if (entry.fmt == SURFACE_FORMAT && entry.mod != DRM_FORMAT_MOD_INVALID) {
			modifiers[count++] = entry.mod;
		}
	}
	drmModeFreePropertyBlob(blob);
	return count;
}

/* From the fastest to the most widely accepted. NVIDIA's driver refuses any usage flag. */
static const struct allocation {
	const char *name;
	bool modifiers;
	uint32_t flags;
} allocations[] = {
	{.name = "modifiers", .modifiers = true},
	{.name = "usage flags", .flags = GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING},
	{.name = "no flags"},
};

static struct gbm_surface *create_buffers(struct gbm_device *device, const struct card *card,
	const struct route *route, const struct allocation *allocation) {
	uint32_t width = route->mode.hdisplay, height = route->mode.vdisplay;
	if (!allocation->modifiers) {
		return gbm_surface_create(device, width, height, SURFACE_FORMAT, allocation->flags);
	}
	uint64_t modifiers[MODIFIERS_MAX];
	unsigned count = plane_modifiers(card, route->plane, modifiers);
	return count
		? gbm_surface_create_with_modifiers(device, width, height, SURFACE_FORMAT, modifiers, count)
		: NULL;
}

void swapchain_discard(struct swapchain *swapchain, struct frame *frame) {
	if (frame->buffer) {
		gbm_surface_release_buffer(swapchain->buffers, frame->buffer);
	}
	*frame = (struct frame){0};
}

void swapchain_finish(struct swapchain *swapchain) {
	if (!swapchain->buffers) {
		return;
	}
	struct gpu *gpu = swapchain->surface->gpu;
	if (swapchain->canvas.framebuffer) {
		render_target_finish(&swapchain->canvas, gpu);
	}
	swapchain_discard(swapchain, &swapchain->ready);
	swapchain_discard(swapchain, &swapchain->queued);
	swapchain_discard(swapchain, &swapchain->shown);
	if (swapchain->window != EGL_NO_SURFACE) {
		/* A surface that is current would outlive the GBM surface beneath it. */
		eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gpu->context);
		eglDestroySurface(gpu->display, swapchain->window);
	}
	gbm_surface_destroy(swapchain->buffers);
	*swapchain = (struct swapchain){0};
}

/* Drawing behind a flip takes a third buffer, which Mesa has and other drivers need not. */
bool swapchain_has_room(const struct swapchain *swapchain) {
	return !swapchain->ready.buffer &&
		(!swapchain->queued.buffer || gbm_surface_has_free_buffers(swapchain->buffers));
}

bool swapchain_begin(const struct swapchain *swapchain) {
	const struct gpu *gpu = swapchain->surface->gpu;
	return eglGetCurrentSurface(EGL_DRAW) == swapchain->window ||
		eglMakeCurrent(gpu->display, swapchain->window, swapchain->window, gpu->context);
}

/* Buffers are allocated lazily, so a refusal may come at any step up to the commit. */
static bool draw_blank(
	struct swapchain *swapchain, const struct card *card, const struct route *route) {
	const struct surface *surface = swapchain->surface;
	swapchain->window = eglCreatePlatformWindowSurface(
		surface->gpu->display, surface->config, swapchain->buffers, NULL);
	if (swapchain->window == EGL_NO_SURFACE || !swapchain_begin(swapchain)) {
		return false;
	}
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	glClear(GL_COLOR_BUFFER_BIT);
	return swapchain_end(swapchain, card, route_size(route));
}

/*
 * Mesa's software renderer maps the card's buffer anew for every frame, and crashes if the card has
 * gone. Drawing elsewhere and copying shrinks that risk from a whole frame to an instant.
 */
static void add_canvas(struct swapchain *swapchain, struct screen_size size) {
	struct gpu *gpu = swapchain->surface->gpu;
	if (strstr(gpu->renderer, "llvmpipe")) {
		/* If this fails, frames go straight to the window. */
		render_target_init(&swapchain->canvas, gpu, size.width, size.height);
	}
}

static bool copy_canvas(
	const struct swapchain *swapchain, const struct card *card, struct screen_size drawn) {
	glFinish();
	if (card_is_gone(card)) {
		return false;
	}
	int width = drawn.width, top = swapchain->canvas.height, bottom = top - drawn.height;
	glBindFramebuffer(GL_READ_FRAMEBUFFER, swapchain->canvas.framebuffer);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
	glBlitFramebuffer(
		0, bottom, width, top, 0, bottom, width, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	glBindFramebuffer(GL_FRAMEBUFFER, swapchain->canvas.framebuffer);
	return true;
}

bool swapchain_init(struct swapchain *swapchain, const struct surface *surface,
	const struct card *card, const struct kms_api *api, const struct route *route,
	const struct routes *spared) {
	for (size_t i = 0; i < COUNT_OF(allocations); i++) {
		*swapchain = (struct swapchain){
			.surface = surface,
			.buffers = create_buffers(surface->device, card, route, &allocations[i]),
			.explicit_modifier = allocations[i].modifiers,
		};
		bool accepted = swapchain->buffers && draw_blank(swapchain, card, route) &&
			api->test(card, route, spared, swapchain->ready.fb, route_size(route));
		log_debug("%s commits, buffers with %s: %s", api->name, allocations[i].name,
			accepted ? "accepted" : "refused");
		if (accepted) {
			struct screen_size half = choose_source(route_size(route), 0.5);
			swapchain->scales = api->test(card, route, spared, swapchain->ready.fb, half);
			log_debug(
				"the scaler of %s: %s", route->name, swapchain->scales ? "accepted" : "refused");
			swapchain_discard(swapchain, &swapchain->ready);
			add_canvas(swapchain, route_size(route));
			return true;
		}
		swapchain_finish(swapchain);
	}
	return false;
}

bool swapchain_end(struct swapchain *swapchain, const struct card *card, struct screen_size drawn) {
	if ((swapchain->canvas.framebuffer && !copy_canvas(swapchain, card, drawn)) ||
		!eglSwapBuffers(swapchain->surface->gpu->display, swapchain->window)) {
		return false;
	}
	struct gbm_bo *buffer = gbm_surface_lock_front_buffer(swapchain->buffers);
	swapchain->ready = (struct frame){
		.buffer = buffer,
		.fb = buffer ? fb_for_buffer(buffer, swapchain->explicit_modifier) : 0,
		.drawn = drawn,
	};
	if (!swapchain->ready.fb) {
		swapchain_discard(swapchain, &swapchain->ready);
	}
	return swapchain->ready.fb != 0;
}

void swapchain_sent(struct swapchain *swapchain) {
	swapchain->queued = swapchain->ready;
	swapchain->ready = (struct frame){0};
}

void swapchain_flipped(struct swapchain *swapchain) {
	swapchain_discard(swapchain, &swapchain->shown);
	swapchain->shown = swapchain->queued;
	swapchain->queued = (struct frame){0};
}
