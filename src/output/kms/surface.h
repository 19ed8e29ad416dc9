/* A GPU context on a card, and the chain of buffers that it draws and the display reads. */
#pragma once

#include <gbm.h>

#include "gpu/gpu.h"
#include "gpu/target.h"
#include "output/kms/api.h"

struct surface {
	struct gbm_device *device;
	struct gpu *gpu;
	EGLConfig config;
	struct gbm_surface *chain;
	EGLSurface window;
	bool explicit_modifier;
	struct gbm_bo *shown; /* being scanned out */
	struct gbm_bo *queued; /* waiting for its flip */
	/* Where frames are drawn. Its framebuffer is 0, the chain itself, except in software. */
	struct target canvas;
};

/* Makes the context, with no buffers yet. */
bool surface_init(struct surface *surface, const struct card *card, struct problem *problem);
/* Also safe on a zeroed surface, or after surface_init has failed. */
void surface_finish(struct surface *surface);

/*
 * Finds a kind of buffer that `api` will show on the card's route, and a canvas of its size. If
 * there is none, returns false and keeps the buffers that it had. None may be queued.
 */
bool surface_allocate(struct surface *surface, const struct card *card, const struct kms_api *api);

/* Ends the frame and queues its buffer. Returns the kernel's id for it, or 0. One at a time. */
uint32_t surface_queue(struct surface *surface, const struct card *card);

/* The queued buffer is now on the screen, so the one before it can be drawn into again. */
void surface_flipped(struct surface *surface);
/* The queued buffer will never reach the screen. */
void surface_discard(struct surface *surface);
