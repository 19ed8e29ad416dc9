/* Private to control/: the tempo and the place in the song that a MIDI clock gives. */
#pragma once

#include "input/event.h"

/* The tempo is the slope through this many ticks, which evens out their jitter. */
#define CLOCK_WINDOW (4 * TICKS_A_BEAT)

/* All zeroes is a clock that has not been heard. */
struct midi_clock {
	bool present; /* ticks are coming, from `slot` */
	int slot;
	double bpm; /* 0 until there have been enough */
	int64_t times[CLOCK_WINDOW];
	uint64_t timed; /* ticks since the window was emptied */
	int64_t silence; /* ns */

	int64_t next; /* the number of the next tick, from the start of the song */
	int64_t resume; /* where `continue` goes on from */
	bool stopped;
	bool cued; /* the transport has set `next` */

	/* Since the last midi_clock_pass. */
	int fresh; /* ticks */
	int64_t placed; /* 1 + the number of the first tick after a cue; else 0 */
};

/* A clock that joins in mid-song is counted from `beats`. */
void midi_clock_hear(struct midi_clock *clock, const struct event *event, double beats);
/* Ends a frame. */
void midi_clock_pass(struct midi_clock *clock, int64_t elapsed);
