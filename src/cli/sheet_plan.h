/* From the options to a contact sheet's tiles, each with a checked show of its own. No GL here. */
#pragma once

#include "cli/cli.h"

#define TILES_MAX 400

struct tile {
	struct show *show; /* it plays one preset */
	const char *settings[SWEEPS_MAX]; /* KEY=VALUE, of each sweep */
	int column, row;
};

struct plan {
	struct tile tiles[TILES_MAX];
	int count, columns, rows;
	struct screen_size canvas; /* upright: that of --size, or else of the playlist's screens */
	const char **files; /* each one that was read, even for a preset that has no tile */
	size_t file_count;
	struct arena *arena;
};

/* False is a usage error, and has been printed. Call plan_finish either way. */
bool plan_init(struct plan *plan, const struct options *options);
void plan_finish(struct plan *plan);
