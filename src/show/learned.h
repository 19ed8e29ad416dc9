/* Bindings made by moving a control, and the file in the state folder that remembers them. */
#pragma once

#include "show/show.h"

#define LEARNED_FILE "learned.cfg"
#define LEARNED_MAX 256
#define LEARNED_NAME_MAX 256

/* It points into no show. Start from all zeros, and do not copy it. */
struct learned {
	struct binding bindings[LEARNED_MAX];
	char devices[LEARNED_MAX][LEARNED_NAME_MAX];
	size_t count;
};

/*
 * Reads the file, which need not be there. If it is damaged, this reports how, keeps the lines that
 * are sound, and returns false. Thread-safe; touches the disk.
 */
bool learned_load(struct learned *learned, const char *path, struct show_reporter reporter);
void learned_print(const struct learned *learned, FILE *file);

/* Takes the place of any with the same control or the same target. False if there is no room. */
bool learned_add(struct learned *learned, const struct binding *binding);
/* Drops those with this target, or with NULL all. Returns how many. */
size_t learned_forget(struct learned *learned, const struct target_ref *target);
