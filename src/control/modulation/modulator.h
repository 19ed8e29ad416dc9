/* Private to control/: one modulator, as it runs. */
#pragma once

#include "control/modulation/analyser.h"
#include "control/modulation/tempo.h"

struct modulator {
	struct modulator_config config;
	double rate; /* Hz; if it is locked to the tempo, at 60 bpm */
	double depth, depth_goal;
	double rate_factor, depth_offset; /* from other modulators: a factor, and an offset */
	double next_rate_factor, next_depth_offset; /* while those are being worked out */
	struct modulator *target_modulator; /* the one that its target belongs to, or NULL */
	double fade_level; /* 0..1: fades in and out at a reload */
	bool leaving;
	bool free_running; /* its rate or phase has been moved, so it cannot be kept to a clock */
	bool resyncing; /* it is fading out for this advance, so as to come back in time with a clock */

	uint64_t seed;
	struct phase phase; /* of a wave; or of an envelope, which is over after one turn */
	double level; /* of a follower; where an envelope began */
	double holding; /* seconds for which a follower will still keep its level */
	int64_t since_onset; /* ns since the last onset that counted */
	uint64_t triggers;
	bool due; /* its action is to be fired */
};

void modulator_init(
	struct modulator *modulator, const struct modulator_config *config, uint64_t seed);
/* Whether `config` is a new version of this modulator. */
bool modulator_matches(const struct modulator *modulator, const struct modulator_config *config);
/* Carries on from `old`. True if with just the same effect, so that `old` need not fade out. */
bool modulator_inherit(struct modulator *modulator, const struct modulator *old);
/* Rate and depth as written. */
void modulator_reset(struct modulator *modulator);

/* In Hz at the present tempo. */
double modulator_rate(const struct modulator *modulator, const struct tempo *tempo);
void modulator_set_rate(struct modulator *modulator, const struct tempo *tempo, double rate);

/* After tempo_run, for the same time. */
void modulator_run(struct modulator *modulator, const struct tempo *tempo, int64_t elapsed);
/*
 * Puts a wave where it would be after `time` ns, with this seed. If that is far off it fades out
 * first, unless it is `unseen`. `tempo` is NULL if the beat does not keep that time.
 */
void modulator_keep_time(struct modulator *modulator, const struct tempo *tempo, int64_t time,
	uint64_t seed, bool at_start);
void modulator_take_audio(struct modulator *modulator, const struct audio_analysis *analysis);
void modulator_trigger(struct modulator *modulator);

/* What it makes of a value of its target. With no effect, that is the very same number. */
double modulator_apply(const struct modulator *modulator, const struct param *param, double value);

/* Moves a level towards a loudness, for one sound. It gets most of the way in the time given. */
double follow_loudness(double level, double loudness, double attack, double release);
