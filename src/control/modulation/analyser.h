/*
 * Turns audio samples into loudness and onsets, with automatic gain. It allocates only when it is
 * created.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ANALYSES_PER_SECOND 100
#define ANALYSER_RATE_MIN 4000
#define ANALYSER_RATE_MAX 768000

enum loudness {
	LOUDNESS_LEVEL,
	LOUDNESS_BASS,
	LOUDNESS_MID,
	LOUDNESS_TREBLE,
	LOUDNESS_COUNT,
};

/* The sound at one moment. Every member is exactly 0 in silence. */
struct audio_analysis {
	double loudness[LOUDNESS_COUNT]; /* 0..1 of the recent peak */
	double onset; /* the strength, up to 1, of a sound that has just started; otherwise 0 */
};

/* Where the analysed sound comes from. */
struct audio_feed {
	/* Gives the next analysis, if it is due by `time`. That is the show's time, in ns. */
	bool (*next)(void *data, int64_t time, struct audio_analysis *analysis);
	void *data;
};

/* The sound, as the overlay and the status show it. */
struct audio_meters {
	bool listening; /* there is an audio feed */
	bool present; /* sound is coming from the feed */
	double loudness[LOUDNESS_COUNT]; /* 0..1, falling slowly enough to be read */
	double onset; /* the strength of the last onset, falling in the same way */
	uint64_t onsets; /* how many there have been */
};

struct analyser;

/* `rate` is in Hz, within the limits above. Returns NULL if out of memory. */
struct analyser *analyser_create(int rate);
/* Does nothing with NULL. */
void analyser_destroy(struct analyser *analyser);

/*
 * Takes one frame: a sample for each channel, with full scale at 1. Any value is safe.
 * ANALYSES_PER_SECOND times a second, it fills in `analysis` and returns true.
 */
bool analyser_take(
	struct analyser *analyser, const float *frame, int channels, struct audio_analysis *analysis);
