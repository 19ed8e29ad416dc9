/*
 * How much a GPU can do, as a `power`: the work that it gets through in a frame, where a Raspberry
 * Pi 4 is 1. Agent counts and the size of the simulated picture follow from it; see sim/scale.h.
 */
#pragma once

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
