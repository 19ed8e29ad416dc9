/* Follows a MIDI clock and its transport messages, to give a tempo and a position in the song. */
#pragma once

#include "input/event.h"

/* The tempo is the slope through this many ticks, which evens out their jitter. */
#define CLOCK_WINDOW (4 * TICKS_A_BEAT)

/* All zeros is a clock that has sent nothing yet. */
struct midi_clock {
	bool present; /* ticks are coming, from `slot` */
	int slot;
	double bpm; /* 0 until there have been enough ticks */
	int64_t times[CLOCK_WINDOW];
	uint64_t time_count; /* ticks since `times` was emptied */
	int64_t silence; /* ns since the last tick */

	int64_t next; /* the number of the next tick, from the start of the song */
	int64_t resume; /* the tick from which `continue` goes on */
	bool stopped;
	bool relocated; /* a transport message has set `next` */

	/* These are counted since the last midi_clock_end_frame. */
	int new_ticks;
	int64_t relocated_tick; /* 1 + the number of the first tick after a relocation, or 0 */
};

/* Takes a timing event. A clock that joins in mid-song is counted from `beats`. */
void midi_clock_take(struct midi_clock *clock, const struct event *event, double beats);
/* Clears the counts of the frame, and drops a clock that has been silent for too long. */
void midi_clock_end_frame(struct midi_clock *clock, int64_t elapsed);
