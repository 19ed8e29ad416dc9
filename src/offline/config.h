/*
 * The settings of an offline job: a film, a contact sheet or a benchmark. Each member comes from
 * the option of the same name, and is 0 or NULL if that was not given and has no default.
 */
#pragma once

#include "display/config.h"
#include "gpu/quality.h"
#include "offline/frame_rate.h"
#include "show/load.h"

#define OFFLINE_DEFAULT_SIZE ((struct screen_size){1920, 1080})
#define OPTION_REPEATS_MAX 256
#define SWEEPS_MAX 2
/* The value of `start` that gives each tile of a sheet the time which suits its system. */
#define SHEET_DEFAULT_START (-1)

/* The values of a repeatable option. */
struct option_list {
	const char *items[OPTION_REPEATS_MAX];
	size_t count;
};

struct offline_config {
	struct show_request request; /* the playlist, --preset and each --set */
	struct screen_size size;
	int screen; /* counted from 1; 0 for the whole wall */
	uint64_t seed;
	double power; /* of the --quality tier: see gpu/quality.h */
	enum drawing drawing;
	struct frame_rate rate;
	int64_t start; /* ns that are simulated before the first frame is written or measured */
	const char *shader_dir;
	const char *output;
	bool json;

	/* These belong to a film. */
	int64_t duration; /* --seconds, in ns */
	const char *dump; /* a .csv file for the last frame's agents, or a .obj file for its mesh */
	const char *audio;

	/* These belong to a contact sheet. */
	struct option_list presets; /* each may be a list of names */
	struct option_list sweeps;
	const struct system *system;
	int tile, columns;

	/* These belong to a benchmark. */
	bool loop;
	int frames;
};
