/* What the readers of a playlist's sections share while one show is being loaded. */
#pragma once

#include "show/library.h"

struct cached_image;

struct load_state {
	struct show *show;
	struct library built_in, own;
	const struct library *scope; /* where the parameter being read looks up its palette */

	/* These are counted against the limits, even if they have mistakes. */
	size_t entry_count, date_count;

	struct cached_image *images;
	size_t image_count;
	bool image_timed_out;
};

static inline struct load_state *load_state(const struct reader *reader) {
	return reader->context;
}
