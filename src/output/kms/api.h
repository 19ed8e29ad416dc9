/*
 * The kernel's two interfaces for showing a framebuffer, atomic and legacy. On failure, each
 * function leaves errno set.
 */
#pragma once

#include "output/kms/pipeline.h"

/* A frame for one screen. */
struct flip {
	const struct pipeline *pipeline;
	uint32_t fb;
	struct screen_size drawn; /* the top left corner of `fb` that holds the picture */
};

struct kms_api {
	const char *name;
	/* False if the driver lacks this interface. */
	bool (*enable)(const struct card *card, struct pipeline *pipeline);
	/*
	 * Tests whether the pipeline's mode could be set and filled with the `drawn` corner of `fb`,
	 * while the `others` stay on. Changes nothing.
	 */
	bool (*test)(const struct card *card, const struct pipeline *pipeline,
		const struct pipelines *others, uint32_t fb, struct screen_size drawn);
	/*
	 * Sets the mode and shows all of `fb`, whatever state another program left the card in.
	 * Switches off every pipeline but this one and the `others`. Blocks, and sends no event.
	 */
	bool (*modeset)(const struct card *card, const struct pipeline *pipeline,
		const struct pipelines *others, uint32_t fb);
	/* Tests whether a flip could enlarge the `drawn` corner. NULL if the interface cannot scale. */
	bool (*test_scaling)(const struct card *card, const struct pipeline *pipeline, uint32_t fb,
		struct screen_size drawn);
	/*
	 * Shows each frame from its screen's next vertical blank, then sends a page-flip event for that
	 * screen. Either all the flips are accepted or none is. The legacy interface accepts only one
	 * at a time. Does not block.
	 */
	bool (*flip)(const struct card *card, const struct flip *flips, int count, void *event_data);
};

extern const struct kms_api kms_atomic;
extern const struct kms_api kms_legacy;
