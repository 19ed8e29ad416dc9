/* Private to control/: the beat. It never stops, whatever sets its pace. */
#pragma once

#include "control/modulation/midi_clock.h"
#include "control/modulation/phase.h"
#include "show/signals.h"

#define TAPS_MAX 8

/* All zeroes, and then tempo_configure. */
struct tempo {
	struct tempo_config config;
	double bpm;
	double bpm_factor; /* a factor on it, from modulators */
	bool modulated; /* that has been other than 1 since the show was taken up */
	bool tapped; /* `bpm` came from taps */
	struct phase beats;
	double slip; /* beats still to be gained on the clock, or lost */

	/* The last run passed the beats in (before, reached]. None is passed twice, but after a cue. */
	double before, reached;
	double moved; /* beats in that run, leaving out any jump */

	int64_t taps[TAPS_MAX];
	uint64_t tap_count;
	struct midi_clock clock;
};

/* A tempo that was set live stays, unless the written one has changed. */
void tempo_configure(struct tempo *tempo, const struct tempo_config *config);
/* These two do nothing while a MIDI clock runs. */
void tempo_set(struct tempo *tempo, double bpm);
void tempo_tap(struct tempo *tempo, int64_t now);
void tempo_take_midi(struct tempo *tempo, const struct event *event);

void tempo_run(struct tempo *tempo, int64_t elapsed);
/* After the runs of a frame, which took `elapsed`. A jump counts in the next run. */
void tempo_follow_clock(struct tempo *tempo, int64_t elapsed);

/* Puts the beat where `time` ns at the written tempo lead. False if another tempo is in force. */
bool tempo_keep_time(struct tempo *tempo, int64_t time);

/* Whether the last run passed a multiple of `beats`. */
bool tempo_passed(const struct tempo *tempo, double beats);
/* Beats a second. */
double tempo_rate(const struct tempo *tempo);
const char *tempo_source(const struct tempo *tempo);
