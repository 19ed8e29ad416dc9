/* Converts a decoded image to the single grey channel that a system or a screen's mask uses. */
#pragma once

#include "image/decoder.h"
#include "param/assets.h"

struct mask_rule {
	bool counts_dark; /* the opaque dark parts are what matter, rather than the bright ones */
	/* A shape on transparency that is darker than this counts as if it were white. */
	int dark_below;
};

/* This overwrites `rgba`. The result is allocated in `arena`. */
struct image mask_from_rgba(
	struct arena *arena, struct mask_rule rule, uint8_t *rgba, struct rgba_size size);
