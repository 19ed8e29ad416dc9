#define LOG_MODULE "gbm"
#include "output/kms/chain.h"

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

void chain_discard(struct chain *chain, struct frame *frame) {
	if (frame->buffer) {
		gbm_surface_release_buffer(chain->buffers, frame->buffer);
	}
	*frame = (struct frame){0};
}

void chain_finish(struct chain *chain) {
	if (!chain->buffers) {
		return;
	}
	struct gpu *gpu = chain->surface->gpu;
	if (chain->canvas.framebuffer) {
		target_finish(&chain->canvas, gpu);
	}
	chain_discard(chain, &chain->ready);
	chain_discard(chain, &chain->queued);
	chain_discard(chain, &chain->shown);
	if (chain->window != EGL_NO_SURFACE) {
		/* A surface that is current would outlive the GBM surface beneath it. */
		eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gpu->context);
		eglDestroySurface(gpu->display, chain->window);
	}
	gbm_surface_destroy(chain->buffers);
	*chain = (struct chain){0};
}

/* Drawing behind a flip takes a third buffer, which Mesa has and other drivers need not. */
bool chain_has_room(const struct chain *chain) {
	return !chain->ready.buffer &&
		(!chain->queued.buffer || gbm_surface_has_free_buffers(chain->buffers));
}

bool chain_begin(const struct chain *chain) {
	const struct gpu *gpu = chain->surface->gpu;
	return eglGetCurrentSurface(EGL_DRAW) == chain->window ||
		eglMakeCurrent(gpu->display, chain->window, chain->window, gpu->context);
}

/* Buffers are allocated lazily, so a refusal may come at any step up to the commit. */
static bool draw_blank(struct chain *chain, const struct card *card, const struct route *route) {
	const struct surface *surface = chain->surface;
	chain->window = eglCreatePlatformWindowSurface(
		surface->gpu->display, surface->config, chain->buffers, NULL);
	if (chain->window == EGL_NO_SURFACE || !chain_begin(chain)) {
		return false;
	}
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	glClear(GL_COLOR_BUFFER_BIT);
	return chain_end(chain, card, route_size(route));
}

/*
 * Mesa's software renderer maps the card's buffer anew for every frame, and crashes if the card has
 * gone. Drawing elsewhere and copying shrinks that risk from a whole frame to an instant.
 */
static void add_canvas(struct chain *chain, struct screen_size size) {
	struct gpu *gpu = chain->surface->gpu;
	if (strstr(gpu->renderer, "llvmpipe")) {
		/* If this fails, frames go straight to the window. */
		target_init(&chain->canvas, gpu, size.width, size.height);
	}
}

static bool copy_canvas(
	const struct chain *chain, const struct card *card, struct screen_size drawn) {
	glFinish();
	if (card_is_gone(card)) {
		return false;
	}
	int width = drawn.width, top = chain->canvas.height, bottom = top - drawn.height;
	glBindFramebuffer(GL_READ_FRAMEBUFFER, chain->canvas.framebuffer);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
	glBlitFramebuffer(
		0, bottom, width, top, 0, bottom, width, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	glBindFramebuffer(GL_FRAMEBUFFER, chain->canvas.framebuffer);
	return true;
}

bool chain_init(struct chain *chain, const struct surface *surface, const struct card *card,
	const struct kms_api *api, const struct route *route, const struct routes *spared) {
	for (size_t i = 0; i < COUNT_OF(allocations); i++) {
		*chain = (struct chain){
			.surface = surface,
			.buffers = create_buffers(surface->device, card, route, &allocations[i]),
			.explicit_modifier = allocations[i].modifiers,
		};
		bool accepted = chain->buffers && draw_blank(chain, card, route) &&
			api->test(card, route, spared, chain->ready.fb, route_size(route));
		log_debug("%s commits, buffers with %s: %s", api->name, allocations[i].name,
			accepted ? "accepted" : "refused");
		if (accepted) {
			struct screen_size half = choose_source(route_size(route), 0.5);
			chain->scales = api->test(card, route, spared, chain->ready.fb, half);
			log_debug("the scaler of %s: %s", route->name, chain->scales ? "accepted" : "refused");
			chain_discard(chain, &chain->ready);
			add_canvas(chain, route_size(route));
			return true;
		}
		chain_finish(chain);
	}
	return false;
}

bool chain_end(struct chain *chain, const struct card *card, struct screen_size drawn) {
	if ((chain->canvas.framebuffer && !copy_canvas(chain, card, drawn)) ||
		!eglSwapBuffers(chain->surface->gpu->display, chain->window)) {
		return false;
	}
	struct gbm_bo *buffer = gbm_surface_lock_front_buffer(chain->buffers);
	chain->ready = (struct frame){
		.buffer = buffer,
		.fb = buffer ? fb_for_buffer(buffer, chain->explicit_modifier) : 0,
		.drawn = drawn,
	};
	if (!chain->ready.fb) {
		chain_discard(chain, &chain->ready);
	}
	return chain->ready.fb != 0;
}

void chain_sent(struct chain *chain) {
	chain->queued = chain->ready;
	chain->ready = (struct frame){0};
}

void chain_flipped(struct chain *chain) {
	chain_discard(chain, &chain->shown);
	chain->shown = chain->queued;
	chain->queued = (struct frame){0};
}
