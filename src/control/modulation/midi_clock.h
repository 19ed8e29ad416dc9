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
	uint64_t time_count; /* ticks since the window was emptied */
	int64_t silence; /* ns */

	int64_t next; /* the number of the next tick, from the start of the song */
	int64_t resume; /* where `continue` goes on from */
	bool stopped;
	bool relocated; /* the transport has set `next` */

	/* Since the last midi_clock_end_frame. */
	int new_ticks; /* ticks */
	int64_t relocated_tick; /* 1 + the number of the first tick after a cue; else 0 */
};

/* A clock that joins in mid-song is counted from `beats`. */
void midi_clock_take(struct midi_clock *clock, const struct event *event, double beats);
/* Ends a frame. */
void midi_clock_end_frame(struct midi_clock *clock, int64_t elapsed);
