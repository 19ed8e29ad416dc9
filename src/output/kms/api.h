/* The kernel's two ways of showing a framebuffer. On failure, each function leaves errno set. */
#pragma once

#include "output/kms/card.h"

struct kms_api {
	const char *name;
	/* False if the driver lacks this interface. */
	bool (*enable)(struct card *card);
	/* Whether `modeset` would accept this framebuffer, as far as can be told. Changes nothing. */
	bool (*test)(const struct card *card, uint32_t fb);
	/* Shows `fb`, from whatever state another program left. Blocks, and sends no event. */
	bool (*modeset)(const struct card *card, uint32_t fb);
	/* Shows `fb` from the next vertical blank, then sends a page-flip event. Does not block. */
	bool (*flip)(const struct card *card, uint32_t fb, void *event_data);
};

extern const struct kms_api kms_atomic;
extern const struct kms_api kms_legacy;
