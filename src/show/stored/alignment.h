/* The corners that `throng align` has set, and the file in the state folder that remembers them. */
#pragma once

#include "config/reporter.h"
#include "display/projection.h"
#include "show/show.h"

#define ALIGNMENT_FILE "alignment.cfg"
#define ALIGNED_MAX 24
#define ALIGNED_NAME_MAX 64

/* It holds no pointer into a show. Start from all zeros. */
struct alignment {
	struct aligned_screen {
		char connector[ALIGNED_NAME_MAX]; /* "" where the playlist names none */
		struct keystone keystone;
		struct keystone replaces; /* the playlist's keystone then; if that changes, it wins */
	} screens[ALIGNED_MAX];
	int count;
};

/*
 * Reads the file, which need not be there. If it is damaged, this reports how, keeps the screens
 * that are valid, and returns false. Thread-safe; touches the disk.
 */
bool alignment_load(struct alignment *alignment, const char *path, struct reporter reporter);
void alignment_print(const struct alignment *alignment, FILE *file);

/* The corners to use for this screen: those that were aligned, or the playlist's. */
struct keystone alignment_get(const struct alignment *alignment, struct screen_config screen);
/* If the list is full, the screen that was set longest ago is forgotten. */
void alignment_set(
	struct alignment *alignment, struct screen_config screen, const struct keystone *keystone);
