/* Reads the file that an @include names, and refuses cycles and too many includes. */
#pragma once

#include "config/text.h"

#define INCLUDE_DIRECTIVE "@include"

/* What all the includes of one text have used up. */
struct include_state {
	size_t budget; /* bytes that may still be read */
	int count;
	bool failed; /* an error was reported that ends the reading of the whole text */
};

/* `location` is that of the directive. After an error, the result's `text` is NULL. */
struct text_file include_read(struct report *report, struct include_state *state,
	const struct text_file *includer, struct location location, const char *name);
