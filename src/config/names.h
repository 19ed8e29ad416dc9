/* A hash table from names to pointers, which also lists them in order. Letter case is ignored. */
#pragma once

#include "base/arena.h"

struct name_slot;

/* Start from `{0}`. */
struct names {
	struct name_slot *slots;
	size_t capacity;
	void **values; /* in the order in which they were added */
	size_t count;
};

/* What was added under the name, or NULL. */
void *names_find(const struct names *names, const char *name);

/* `name` is not in the table yet, and outlives it. `value` is not NULL. */
void names_add(struct names *names, struct arena *arena, const char *name, void *value);
