/* The kernel's two ways of showing a framebuffer. On failure, each function leaves errno set. */
#pragma once

#include "output/kms/route.h"

/* A frame for one screen. */
struct flip {
	const struct route *route;
	uint32_t fb;
	struct screen_size drawn; /* the top left corner of `fb` that holds the picture */
};

struct kms_api {
	const char *name;
	/* False if the driver lacks this interface. */
	bool (*enable)(const struct card *card, struct route *route);
	/*
	 * Whether this mode could be set, filled with the `drawn` corner of `fb`, as far as can be
	 * told. Changes nothing.
	 */
	bool (*test)(const struct card *card, const struct route *route, const struct routes *spared,
		uint32_t fb, struct screen_size drawn);
	/*
	 * Shows all of `fb`, from whatever state another program left, and switches off everything else
	 * but the `spared`. Blocks, and sends no event.
	 */
	bool (*modeset)(const struct card *card, const struct route *route, const struct routes *spared,
		uint32_t fb);
	/* The same for `flip`, with no change of mode. NULL if `test` passes only whole buffers. */
	bool (*test_scaling)(
		const struct card *card, const struct route *route, uint32_t fb, struct screen_size drawn);
	/*
	 * Shows each frame from its screen's next vertical blank, then sends a page-flip event for that
	 * screen. Takes all of them or none, and the legacy interface takes only one. Does not block.
	 */
	bool (*flip)(const struct card *card, const struct flip *flips, int count, void *event_data);
};

extern const struct kms_api kms_atomic;
extern const struct kms_api kms_legacy;
