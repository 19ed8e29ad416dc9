/* What a contact sheet is to show. The members are the options of `throng sheet`. */
#pragma once

#include "offline/config.h"
#include "show/load.h"

#define SWEEPS_MAX 2
/* The value of `offline.start` that gives each preset the time which suits its system. */
#define SHEET_DEFAULT_START (-1)

struct sheet_config {
	struct offline_config offline;
	struct show_request request; /* the playlist, if any, and each --set */
	const char *output;
	bool json; /* print where each tile is */
	const char *const *presets; /* each may be a list of names */
	const char *const *sweeps;
	size_t preset_count, sweep_count;
	const struct system *system; /* show only its presets, unless it is NULL */
	int tile, columns; /* 0 for the default */
};
