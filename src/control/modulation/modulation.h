/*
 * Runs the tempo and a show's modulators, which move targets by themselves: waves, envelopes, and
 * followers of sound. It allocates only when it is created or given a show.
 */
#pragma once

#include "control/modulation/analyser.h"
#include "input/event.h"
#include "show/show.h"
#include "show/target.h"

struct modulation;

/* Gets the actions that modulators fire. */
struct modulation_listener {
	void (*fire)(void *data, const struct target_ref *action);
	void *data;
};

/* What can be locked to the beat. */
enum beat_lock {
	LOCK_CHANGES,
	LOCK_BURSTS,
};

struct beat {
	double bpm;
	int beat, beats_a_bar; /* the first beat of a bar is 0 */
	double phase; /* 0..1 through the beat */
	const char *source; /* "internal", "tap" or "midi" */
};

/* Returns NULL if out of memory. */
struct modulation *modulation_create(struct modulation_listener listener);
void modulation_destroy(struct modulation *modulation);
/* Sets the seed of the random modulators in the shows that it is given from now on. */
void modulation_set_seed(struct modulation *modulation, uint64_t seed);
/*
 * Changes to a show's modulators, and keeps no pointer into any show. Returns false if out of
 * memory.
 */
bool modulation_rebind(struct modulation *modulation, const struct show *show);

void modulation_advance(struct modulation *modulation, int64_t elapsed);

/*
 * Call it after an advance. Puts the beat and the waves where they would be if they had run as
 * written for `time` ns. Those that anything else has moved are left alone.
 */
void modulation_keep_time(struct modulation *modulation, int64_t time);

/* Modulates the values of the macros (TARGET_MACRO) or of the masters (TARGET_MASTER). */
void modulation_apply(const struct modulation *modulation, enum target_kind kind, double *values);
/*
 * Modulates the parameters of the layer at index `layer`, which runs `system`. With `ranged_only`,
 * it uses only the modulators that have a range, which replace a value and do not add to it.
 */
void modulation_apply_to_layer(const struct modulation *modulation, const struct system *system,
	int layer, bool ranged_only, double values[PARAM_MAX]);

/*
 * These read and set master.tempo, mod.NAME.rate and mod.NAME.depth, and fire tap and
 * mod.NAME.trigger. They return false if the show has no such modulator.
 */
bool modulation_get(
	const struct modulation *modulation, const struct target_ref *target, double *value);
bool modulation_set(struct modulation *modulation, const struct target_ref *target, double value);
bool modulation_fire(struct modulation *modulation, const struct target_ref *action);

/* Puts every rate and depth back as written. The tempo stays. */
void modulation_reset(struct modulation *modulation);

/* Takes MIDI clock, start, continue, stop and song position, and ignores any other event. */
void modulation_take_midi(struct modulation *modulation, const struct event *event);

/*
 * Whether the last advance passed a beat at which this may start. Always true if it is not locked.
 */
bool modulation_allows(const struct modulation *modulation, enum beat_lock lock);
struct beat modulation_beat(const struct modulation *modulation);

/* Where the analysed sound comes from. */
struct audio_feed {
	/* Gives the next analysis, if it is due by `time`. That is the sum of all advances, in ns. */
	bool (*next)(void *data, int64_t time, struct audio_analysis *analysis);
	void *data;
};
/* If `next` is NULL, or gives nothing for a while, the modulators act as in silence. */
void modulation_set_audio_feed(struct modulation *modulation, struct audio_feed audio_feed);

/* The sound, as the overlay and the status show it. */
struct audio_meters {
	bool listening; /* there is an audio feed */
	bool present; /* sound is coming from the feed */
	double loudness[LOUDNESS_COUNT]; /* 0..1, falling slowly enough to be read */
	double onset; /* the strength of the last onset, falling in the same way */
	uint64_t onsets; /* how many there have been */
};
struct audio_meters modulation_audio_meters(const struct modulation *modulation);
