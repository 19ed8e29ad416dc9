/* The flash limiter in double precision, for a picture with one pixel a cell. */
#pragma once

#include <stdbool.h>

#include "render/limiter/constants.h"

#define COLUMNS 48
#define ROWS 27
#define LEVELS 5
#define REGION_COLUMNS 11
#define REGION_ROWS 6

struct picture {
	double at[ROWS][COLUMNS][3];
};

struct reference_reading {
	double value;
	bool counts;
};

struct reference_track {
	double changes[6]; /* their times, the latest first */
	struct reference_reading low, high;
	int heading;
};

struct reference_window {
	struct reference_track drawn, shown;
	double floor, ceiling;
	double strobing_until;
	bool excessive, fast;
};

struct reference_sample {
	struct reference_track track;
	int lead, streak;
};

struct reference_region {
	struct reference_sample samples[SAMPLES];
	double reversals[6]; /* their times, the latest first */
	double strobing_until, barred_until, held_until;
	bool excessive;
};

/* Starts as all zeros. Each window and region is there twice: for luminance and for redness. */
struct limiter_reference {
	bool started;
	double now, elapsed, credit;
	struct reference_window windows[LEVELS][ROWS][COLUMNS][MEASURES];
	struct reference_region regions[REGION_ROWS][REGION_COLUMNS][MEASURES];
	struct picture history, shown;
	struct picture share; /* of the last frame that was held, the same in each channel */
};

/* Leaves the result in `shown`. */
void reference_limit(
	struct limiter_reference *limiter, const struct picture *light, double elapsed);
