#define LOG_MODULE "gbm"
#include "output/kms/surface.h"

#include <drm_fourcc.h>
#include <string.h>
#include <xf86drm.h>

#include "base/log.h"
#include "base/maths.h"
#include "output/kms/fb.h"

/* The one format that every KMS driver scans out. */
#define FORMAT GBM_FORMAT_XRGB8888
#define MODIFIERS_MAX 64
#define CONFIGS_MAX 256

/* Asking for 8 bits also matches 10, and alpha, so the format itself has to be compared. */
static bool find_config(EGLDisplay display, EGLConfig *found) {
	const EGLint wanted[] = {
		EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
	EGLConfig configs[CONFIGS_MAX];
	EGLint count = 0;
	eglChooseConfig(display, wanted, configs, CONFIGS_MAX, &count);
	/* They come sorted, those with no depth buffer and no multisampling first. */
	for (int i = 0; i < count; i++) {
		EGLint format = 0;
		eglGetConfigAttrib(display, configs[i], EGL_NATIVE_VISUAL_ID, &format);
		if (format == FORMAT) {
			*found = configs[i];
			return true;
		}
	}
	return false;
}

bool surface_init(struct surface *surface, const struct card *card, struct problem *problem) {
	*surface = (struct surface){.device = gbm_create_device(card->fd)};
	EGLDisplay display = surface->device
		? eglGetPlatformDisplay(EGL_PLATFORM_GBM_KHR, surface->device, NULL)
		: EGL_NO_DISPLAY;
	if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
		return problem_set(problem, PROBLEM_BROKEN,
			"no OpenGL driver for %s; install libegl-mesa0 and libgl1-mesa-dri, or for "
			"NVIDIA's own driver libnvidia-egl-gbm1",
			card->path);
	}
	if (!find_config(display, &surface->config)) {
		eglTerminate(display);
		return problem_set(problem, PROBLEM_BROKEN,
			"the OpenGL driver for %s cannot draw 8-bit RGB with OpenGL ES; choose another "
			"card with --card",
			card->path);
	}
	surface->gpu = gpu_create(display, surface->config);
	return surface->gpu || problem_set(problem, PROBLEM_BROKEN, "cannot draw on %s", card->path);
}

/* The layouts, tiled or compressed, that the plane can scan out. */
static unsigned plane_modifiers(const struct card *card, uint64_t modifiers[MODIFIERS_MAX]) {
	uint64_t supported = 0;
	if (drmGetCap(card->fd, DRM_CAP_ADDFB2_MODIFIERS, &supported) != 0 || !supported) {
		return 0;
	}
	uint32_t id = (uint32_t)card_property(card, card->plane, "IN_FORMATS").value;
	drmModePropertyBlobRes *blob = drmModeGetPropertyBlob(card->fd, id);
	drmModeFormatModifierIterator entry = {0};
	unsigned count = 0;
	while (blob && count < MODIFIERS_MAX && drmModeFormatModifierBlobIterNext(blob, &entry)) {
		if (entry.fmt == FORMAT && entry.mod != DRM_FORMAT_MOD_INVALID) {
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

static struct gbm_surface *create_chain(
	struct gbm_device *device, const struct card *card, const struct allocation *allocation) {
	uint32_t width = card->mode.hdisplay, height = card->mode.vdisplay;
	if (!allocation->modifiers) {
		return gbm_surface_create(device, width, height, FORMAT, allocation->flags);
	}
	uint64_t modifiers[MODIFIERS_MAX];
	unsigned count = plane_modifiers(card, modifiers);
	return count
		? gbm_surface_create_with_modifiers(device, width, height, FORMAT, modifiers, count)
		: NULL;
}

static void release(struct surface *surface, struct gbm_bo **buffer) {
	if (*buffer) {
		gbm_surface_release_buffer(surface->chain, *buffer);
		*buffer = NULL;
	}
}

static void destroy_chain(struct surface *surface) {
	if (surface->canvas.framebuffer) {
		target_finish(&surface->canvas, surface->gpu);
	}
	release(surface, &surface->queued);
	release(surface, &surface->shown);
	if (surface->window != EGL_NO_SURFACE) {
		/* A surface that is current would outlive the GBM surface beneath it. */
		eglMakeCurrent(
			surface->gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, surface->gpu->context);
		eglDestroySurface(surface->gpu->display, surface->window);
		surface->window = EGL_NO_SURFACE;
	}
	if (surface->chain) {
		gbm_surface_destroy(surface->chain);
		surface->chain = NULL;
	}
}

static bool make_current(const struct surface *surface) {
	const struct gpu *gpu = surface->gpu;
	return eglMakeCurrent(gpu->display, surface->window, surface->window, gpu->context);
}

/* Buffers are allocated lazily, so a refusal may come at any step up to the commit. */
static bool try_allocation(struct surface *surface, const struct card *card,
	const struct kms_api *api, const struct allocation *allocation) {
	const struct gpu *gpu = surface->gpu;
	surface->explicit_modifier = allocation->modifiers;
	surface->chain = create_chain(surface->device, card, allocation);
	if (!surface->chain) {
		return false;
	}
	surface->window =
		eglCreatePlatformWindowSurface(gpu->display, surface->config, surface->chain, NULL);
	if (surface->window == EGL_NO_SURFACE || !make_current(surface)) {
		return false;
	}
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	glClear(GL_COLOR_BUFFER_BIT);
	uint32_t fb = surface_queue(surface, card);
	bool accepted = fb && api->test(card, fb);
	release(surface, &surface->queued);
	return accepted;
}

/*
 * Mesa's software renderer maps the card's buffer anew for every frame, and crashes if the card has
 * gone. Drawing elsewhere and copying shrinks that risk from a whole frame to an instant.
 */
static void add_canvas(struct surface *surface, const struct card *card) {
	if (strstr(surface->gpu->renderer, "llvmpipe")) {
		/* If this fails, frames go straight to the chain. */
		target_init(&surface->canvas, surface->gpu, card->mode.hdisplay, card->mode.vdisplay);
	}
}

static bool copy_canvas(const struct surface *surface, const struct card *card) {
	glFinish();
	if (card_is_gone(card)) {
		return false;
	}
	int width = card->mode.hdisplay, height = card->mode.vdisplay;
	glBindFramebuffer(GL_READ_FRAMEBUFFER, surface->canvas.framebuffer);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
	glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	glBindFramebuffer(GL_FRAMEBUFFER, surface->canvas.framebuffer);
	return true;
}

bool surface_allocate(struct surface *surface, const struct card *card, const struct kms_api *api) {
	struct surface next = {
		.device = surface->device, .gpu = surface->gpu, .config = surface->config};
	bool accepted = false;
	for (size_t i = 0; i < COUNT_OF(allocations) && !accepted; i++) {
		accepted = try_allocation(&next, card, api, &allocations[i]);
		log_debug("%s commits, buffers with %s: %s", api->name, allocations[i].name,
			accepted ? "accepted" : "refused");
		destroy_chain(accepted ? surface : &next);
	}
	make_current(accepted ? &next : surface);
	if (accepted) {
		*surface = next;
		add_canvas(surface, card);
	}
	return accepted;
}

uint32_t surface_queue(struct surface *surface, const struct card *card) {
	if ((surface->canvas.framebuffer && !copy_canvas(surface, card)) ||
		!eglSwapBuffers(surface->gpu->display, surface->window)) {
		return 0;
	}
	surface->queued = gbm_surface_lock_front_buffer(surface->chain);
	return surface->queued ? fb_for_buffer(surface->queued, surface->explicit_modifier) : 0;
}

void surface_flipped(struct surface *surface) {
	release(surface, &surface->shown);
	surface->shown = surface->queued;
	surface->queued = NULL;
}

void surface_discard(struct surface *surface) {
	release(surface, &surface->queued);
}

void surface_finish(struct surface *surface) {
	if (surface->gpu) {
		destroy_chain(surface);
		gpu_destroy(surface->gpu);
	}
	if (surface->device) {
		gbm_device_destroy(surface->device);
	}
	*surface = (struct surface){0};
}
