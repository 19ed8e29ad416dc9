/*
 * The tempo and the count of beats. The tempo comes from the playlist, a command, taps or a MIDI
 * clock, and the beat never stops.
 */
#pragma once

#include "control/modulation/midi_clock.h"
#include "control/modulation/phase.h"
#include "show/signals.h"

#define TAPS_MAX 8

/* The beat, as the displays show it. */
struct beat {
	double bpm;
	int beat, beats_a_bar; /* the first beat of a bar is 0 */
	double phase; /* 0..1 through the beat */
	const char *source; /* "internal", "tap" or "midi" */
};

/* Start from all zeros, and then call tempo_configure. */
struct tempo {
	struct tempo_config config;
	double bpm;
	double bpm_factor; /* the factor that modulators put on `bpm` */
	bool modulated; /* `bpm_factor` has differed from 1 since the show was loaded */
	bool tapped; /* `bpm` came from taps */
	struct phase beats;
	double slip; /* the beats that must still be gained or lost to match the MIDI clock */

	/*
	 * The last tempo_run passed the beats in (before, reached]. No beat is passed twice, unless the
	 * MIDI transport has moved back.
	 */
	double before, reached;
	double moved; /* the beats in that run, leaving out any jump */

	int64_t taps[TAPS_MAX];
	uint64_t tap_count;
	struct midi_clock clock;
};

/* A tempo that was set live stays, unless the written one has changed. */
void tempo_configure(struct tempo *tempo, const struct tempo_config *config);
/* tempo_set and tempo_tap do nothing while a MIDI clock runs. */
void tempo_set(struct tempo *tempo, double bpm);
void tempo_tap(struct tempo *tempo, int64_t now);
/* Takes MIDI clock, start, continue, stop and song position, and ignores any other event. */
void tempo_take_midi(struct tempo *tempo, const struct event *event);

void tempo_run(struct tempo *tempo, int64_t elapsed);
/* Call it after all the runs of a frame that took `elapsed`. A jump counts in the next run. */
void tempo_follow_clock(struct tempo *tempo, int64_t elapsed);

/* Puts the beat at `time` ns of the written tempo. Returns false if the tempo has been changed. */
bool tempo_keep_time(struct tempo *tempo, int64_t time);

/* Whether the last run passed a multiple of `beats`. */
bool tempo_passed(const struct tempo *tempo, double beats);
/* The tempo in beats a second, with its modulators. */
double tempo_rate(const struct tempo *tempo);
struct beat tempo_beat(const struct tempo *tempo);
