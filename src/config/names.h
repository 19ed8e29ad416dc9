/* Finds things by name, whatever its letter case, in the same time however many there are. */
#pragma once

#include "base/arena.h"

struct name_slot;

/* Start from `{0}`. */
struct names {
	struct name_slot *slots;
	size_t capacity;
	size_t count;
};

/* What was added under the name, or NULL. */
const void *names_find(const struct names *names, const char *name);

/* `name` is new, and outlives the table. `thing` is not NULL. */
void names_add(struct names *names, struct arena *arena, const char *name, const void *thing);
