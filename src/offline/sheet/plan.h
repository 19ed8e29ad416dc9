/* Works out the tiles of a contact sheet, and loads a show for each. It needs no GPU. */
#pragma once

#include "offline/sheet/config.h"

#define TILES_MAX 400

struct tile {
	struct show *show; /* it plays one preset */
	const char *settings[SWEEPS_MAX]; /* the tile's KEY=VALUE for each sweep */
	int column, row;
};

struct sheet_plan {
	struct tile tiles[TILES_MAX];
	int count, columns, rows;
	struct screen_size size; /* the upright size of --size, or else of the playlist's screens */
	const char **files; /* every file that was read, even for a preset that has no tile */
	size_t file_count;
	struct arena *arena;
};

/* False is a usage error, and has been printed. Call sheet_plan_finish either way. */
bool sheet_plan_init(struct sheet_plan *plan, const struct sheet_config *config);
void sheet_plan_finish(struct sheet_plan *plan);
