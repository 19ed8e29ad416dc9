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
		if (entry.fmt == SCANOUT_FORMAT && entry.mod != DRM_FORMAT_MOD_INVALID) {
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
	const struct pipeline *pipeline, const struct allocation *allocation) {
	uint32_t width = pipeline->mode.hdisplay, height = pipeline->mode.vdisplay;
	if (!allocation->modifiers) {
		return gbm_surface_create(device, width, height, SCANOUT_FORMAT, allocation->flags);
	}
	uint64_t modifiers[MODIFIERS_MAX];
	unsigned count = plane_modifiers(card, pipeline->plane, modifiers);
	return count
		? gbm_surface_create_with_modifiers(device, width, height, SCANOUT_FORMAT, modifiers, count)
		: NULL;
}

void swapchain_discard(struct swapchain *swapchain, struct scanout_frame *frame) {
	if (frame->buffer) {
		gbm_surface_release_buffer(swapchain->buffers, frame->buffer);
	}
	*frame = (struct scanout_frame){0};
}

void swapchain_finish(struct swapchain *swapchain) {
	if (!swapchain->buffers) {
		return;
	}
	struct gpu *gpu = swapchain->context->gpu;
	if (swapchain->shadow.framebuffer) {
		render_target_finish(&swapchain->shadow, gpu);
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
	const struct gpu *gpu = swapchain->context->gpu;
	return eglGetCurrentSurface(EGL_DRAW) == swapchain->window ||
		eglMakeCurrent(gpu->display, swapchain->window, swapchain->window, gpu->context);
}

/* Buffers are allocated lazily, so a refusal may come at any step up to the commit. */
static bool draw_blank(
	struct swapchain *swapchain, const struct card *card, const struct pipeline *pipeline) {
	const struct kms_context *context = swapchain->context;
	swapchain->window = eglCreatePlatformWindowSurface(
		context->gpu->display, context->config, swapchain->buffers, NULL);
	if (swapchain->window == EGL_NO_SURFACE || !swapchain_begin(swapchain)) {
		return false;
	}
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	glClear(GL_COLOR_BUFFER_BIT);
	return swapchain_end(swapchain, card, pipeline_size(pipeline));
}

/*
 * Mesa's software renderer maps the card's buffer anew for every frame, and crashes if the card has
 * gone. Drawing elsewhere and copying shrinks that risk from a whole frame to an instant.
 */
static void add_shadow_buffer(struct swapchain *swapchain, struct screen_size size) {
	struct gpu *gpu = swapchain->context->gpu;
	if (strstr(gpu->renderer, "llvmpipe")) {
		/* If this fails, frames go straight to the window. */
		render_target_init(&swapchain->shadow, gpu, size.width, size.height);
	}
}

static bool copy_shadow_buffer(
	const struct swapchain *swapchain, const struct card *card, struct screen_size drawn) {
	glFinish();
	if (card_is_gone(card)) {
		return false;
	}
	int width = drawn.width, top = swapchain->shadow.height, bottom = top - drawn.height;
	glBindFramebuffer(GL_READ_FRAMEBUFFER, swapchain->shadow.framebuffer);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
	glBlitFramebuffer(
		0, bottom, width, top, 0, bottom, width, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	glBindFramebuffer(GL_FRAMEBUFFER, swapchain->shadow.framebuffer);
	return true;
}

bool swapchain_init(struct swapchain *swapchain, const struct kms_context *context,
	const struct card *card, const struct kms_api *api, const struct pipeline *pipeline,
	const struct pipelines *others) {
	for (size_t i = 0; i < COUNT_OF(allocations); i++) {
		*swapchain = (struct swapchain){
			.context = context,
			.buffers = create_buffers(context->device, card, pipeline, &allocations[i]),
			.explicit_modifier = allocations[i].modifiers,
		};
		bool accepted = swapchain->buffers && draw_blank(swapchain, card, pipeline) &&
			api->test(card, pipeline, others, swapchain->ready.fb, pipeline_size(pipeline));
		log_debug("%s commits, buffers with %s: %s", api->name, allocations[i].name,
			accepted ? "accepted" : "refused");
		if (accepted) {
			struct screen_size half = choose_source(pipeline_size(pipeline), 0.5);
			swapchain->scales = api->test(card, pipeline, others, swapchain->ready.fb, half);
			log_debug(
				"the scaler of %s: %s", pipeline->name, swapchain->scales ? "accepted" : "refused");
			swapchain_discard(swapchain, &swapchain->ready);
			add_shadow_buffer(swapchain, pipeline_size(pipeline));
			return true;
		}
		swapchain_finish(swapchain);
	}
	return false;
}

bool swapchain_end(struct swapchain *swapchain, const struct card *card, struct screen_size drawn) {
	if ((swapchain->shadow.framebuffer && !copy_shadow_buffer(swapchain, card, drawn)) ||
		!eglSwapBuffers(swapchain->context->gpu->display, swapchain->window)) {
		return false;
	}
	struct gbm_bo *buffer = gbm_surface_lock_front_buffer(swapchain->buffers);
	swapchain->ready = (struct scanout_frame){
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
	swapchain->ready = (struct scanout_frame){0};
}

void swapchain_flipped(struct swapchain *swapchain) {
	swapchain_discard(swapchain, &swapchain->shown);
	swapchain->shown = swapchain->queued;
	swapchain->queued = (struct scanout_frame){0};
}
