/* Works out the tiles of a contact sheet, and loads a show for each. It needs no GPU. */
#pragma once

#include "offline/config.h"
#include "offline/files/overwrite_guard.h"

#define TILES_MAX 400

struct tile {
	struct show *show;
	const struct preset *preset; /* the only one that the show plays */
	const char *settings[SWEEPS_MAX]; /* the tile's KEY=VALUE for each sweep */
	int column, row;
};

struct sheet_plan {
	struct tile tiles[TILES_MAX];
	int count, columns, rows;
	struct screen_size size; /* the upright size of --size, or else of the playlist's screens */
	struct overwrite_guard guard; /* has every file that was read, even for a preset with no tile */
	struct arena *arena;
};

/* False is a usage error, and has been printed. Call sheet_plan_finish either way. */
bool sheet_plan_init(struct sheet_plan *plan, const struct offline_config *config);
void sheet_plan_finish(struct sheet_plan *plan);
