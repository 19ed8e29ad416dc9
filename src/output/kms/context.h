/* The GBM device and GPU context on a card, which draw for all of the card's screens. */
#pragma once

#include <gbm.h>

#include "gpu/gpu.h"
#include "output/kms/card.h"

/* The one format that every KMS driver scans out. */
#define SCANOUT_FORMAT GBM_FORMAT_XRGB8888

struct kms_context {
	struct gbm_device *device;
	struct gpu *gpu;
	EGLConfig config;
};

bool kms_context_init(
	struct kms_context *context, const struct card *card, struct problem *problem);
/* Finish the swapchains first. Safe on a zeroed context, and after kms_context_init has failed. */
void kms_context_finish(struct kms_context *context);
