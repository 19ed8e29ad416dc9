/* The flash limiter in double precision, for a picture with one pixel a cell. */
#pragma once

#include <stdbool.h>

#define COLUMNS 48
#define ROWS 27
#define LEVELS 5

struct picture {
	double at[ROWS][COLUMNS][3];
};

struct reference_track {
	double changes[5]; /* when, the latest first */
	double low, high, heading;
	double floor, ceiling;
	double alarm_until;
	bool counts;
};

/* Starts as all zeros. */
struct limiter_reference {
	bool started;
	double now;
	struct reference_track tracks[LEVELS][ROWS][COLUMNS][2];
	double tile_hold[ROWS][COLUMNS], share[ROWS][COLUMNS];
	struct picture before, held, shown;
};

/* Leaves the result in `shown`. */
void reference_limit(
	struct limiter_reference *limiter, const struct picture *light, double elapsed);
