/*
 * How much a GPU can do, as a `power`: the work that it gets through in a frame, where a Raspberry
 * Pi 4 is 1. Agent counts and the size of the simulated picture follow from it; see sim/scale.h.
 */
#pragma once

#include <math.h>
#include <stdbool.h>

#define POWER_PI4 1.0
#define POWER_PI5 1.7
#define POWER_NUC 10.0
#define POWER_DESKTOP 128.0

/* The governor keeps the power within this range. */
#define POWER_MIN (1.0 / 16)
#define POWER_MAX 1024.0

/* A value of --quality, which fixes the power. */
struct quality {
	const char *name;
	double power; /* 0 for "auto" */
};

/* The first is "auto", and the last one's name is NULL. */
extern const struct quality qualities[];

/* The path that a preset draws by, which is a value of --drawing. See sim/raster.h. */
enum drawing {
	DRAWING_AUTO,
	DRAWING_COMPUTE,
	DRAWING_RASTER,
	DRAWING_COUNT,
};

extern const char *const drawing_names[DRAWING_COUNT];

/* How often a preset is drawn, and what it gives up in a fade. A rate may be infinite. */
struct pace {
	double rate, fade_rate; /* the most frames a second, alone and in a fade */
	bool shares_effort; /* in a fade it works only for its share of the mix: see deck_set_effort */
};

/* The pace of a GPU with room, and of the compute path. */
#define PACE_FULL ((struct pace){INFINITY, INFINITY, false})
