/* Finds what a mistyped name was meant to be. Start from `{.typed = word}` and offer each name. */
#pragma once

#include <stddef.h>

struct nearest {
	const char *typed;
	const char *name; /* the best offer so far; NULL while none is close enough to suggest */
	size_t distance;
};

/* `name` must outlive the search. Letter case is ignored, and the first of equals wins. */
void nearest_offer(struct nearest *nearest, const char *name);

/* Returns the nearest of `names`, a list that ends with NULL, or NULL if none is close. */
const char *nearest_of(const char *typed, const char *const *names);
