/* The GPU context on a card, which draws for all of its screens. */
#pragma once

#include <gbm.h>

#include "gpu/gpu.h"
#include "output/kms/card.h"

/* The one format that every KMS driver scans out. */
#define SURFACE_FORMAT GBM_FORMAT_XRGB8888

struct surface {
	struct gbm_device *device;
	struct gpu *gpu;
	EGLConfig config;
};

bool surface_init(struct surface *surface, const struct card *card, struct problem *problem);
/* After all of its swapchains. Also safe on a zeroed surface, or after surface_init has failed. */
void surface_finish(struct surface *surface);
