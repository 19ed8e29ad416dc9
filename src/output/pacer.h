/*
 * Turns the times at which frames appeared into steps of show time. It reads no clock.
 *
 * Each step is a whole number of refresh periods, so noise in the timestamps does not reach the
 * motion. A display's crystal is never quite at its nominal rate, so the period is trimmed, by a
 * fraction of a percent at most, to keep the sum of the steps level with the clock.
 */
#pragma once

#include <stdint.h>

struct pacer {
	int64_t period; /* nominal, ns */
	int64_t time; /* the clock time that the steps so far add up to */
};

struct pacer_frame {
	int64_t start; /* when to draw it */
	int64_t elapsed; /* how far to move the show on; at least one period */
};

void pacer_init(struct pacer *pacer, int64_t period, int64_t now);

/*
 * The frame that follows a refresh at `time`, and at least `stride` periods after the last. It
 * starts at once, unless that refresh came too soon, as it does with drivers that have no vertical
 * blank and complete each flip immediately.
 */
struct pacer_frame pacer_next(struct pacer *pacer, int64_t time, int stride);
