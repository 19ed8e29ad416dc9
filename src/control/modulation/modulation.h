/* Tempo, and the modulators that move targets by themselves. */
#pragma once

#include "control/modulation/analyser.h"
#include "input/event.h"
#include "show/show.h"
#include "show/target.h"

struct modulation;

/* For modulators that fire actions. */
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
	int beat, beats_a_bar; /* the first of a bar is 0 */
	double phase; /* 0..1 through the beat */
	const char *source; /* "internal", "tap" or "midi" */
};

/* NULL if out of memory. */
struct modulation *modulation_create(struct modulation_listener listener);
void modulation_destroy(struct modulation *modulation);
/* For the random modulators of the shows that it takes up from now on. */
void modulation_set_seed(struct modulation *modulation, uint64_t seed);
/* Takes up a show's modulators, and forgets the last show. False if out of memory. */
bool modulation_rebind(struct modulation *modulation, const struct show *show);

void modulation_advance(struct modulation *modulation, int64_t elapsed);

/*
 * After an advance: puts the beat and the waves where they would be if they had run as written for
 * `time` ns. It leaves alone those that anything else has moved.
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

/* For master.tempo and mod.NAME.*, and the actions tap and mod.NAME.trigger. False if not there. */
bool modulation_get(
	const struct modulation *modulation, const struct target_ref *target, double *value);
bool modulation_set(struct modulation *modulation, const struct target_ref *target, double value);
bool modulation_fire(struct modulation *modulation, const struct target_ref *action);

/* Puts every rate and depth back as written. The tempo stays. */
void modulation_reset(struct modulation *modulation);

/* Takes MIDI clock, start, continue, stop and song position, and ignores any other event. */
void modulation_take_midi(struct modulation *modulation, const struct event *event);

/* Whether the last advance passed a point at which this may start. Always, if it is not locked. */
bool modulation_allows(const struct modulation *modulation, enum beat_lock lock);
struct beat modulation_beat(const struct modulation *modulation);

/* Where sound comes from. */
struct audio_feed {
	/* The next sound, if it is due by `time`: ns of advances since the modulation was created. */
	bool (*next)(void *data, int64_t time, struct audio_analysis *analysis);
	void *data;
};
/* With no `next`, or when that gives nothing for a while, all falls to rest. */
void modulation_set_audio_feed(struct modulation *modulation, struct audio_feed audio_feed);

/* For meters. */
struct audio_meters {
	bool listening; /* there is an audio feed */
	bool present; /* and sound is coming from it */
	double loudness[LOUDNESS_COUNT]; /* 0..1, falling slowly enough to be read */
	double onset; /* the last one's strength, falling likewise */
	uint64_t onsets; /* so far */
};
struct audio_meters modulation_audio_meters(const struct modulation *modulation);
