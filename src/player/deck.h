/* One playing preset: its simulation, its canvas and its own clock. */
#pragma once

#include "base/clock.h"
#include "control/control.h"
#include "player/hangs.h"
#include "render/health.h"
#include "render/present.h"
#include "sim/sim.h"

/* For a deck that is loaded, but with nothing that the sequencer will ask for. */
#define SERIAL_OF_NO_CUE UINT64_MAX
/* A frame with exactly one step in it, being rounded down. */
#define DECK_STEP_NS (NS_PER_SECOND / SIM_RATE)
/* How long a change to the playlist takes to arrive on screen. */
#define RELOAD_SECONDS 1.5

struct deck {
	struct cue cue; /* its serial is 0 while the deck is empty */
	const struct control *control;
	double power; /* that it was loaded with */
	uint32_t agents_max; /* likewise */
	struct sim *sim;
	bool settled; /* its warm-up is over */
	struct canvas canvas;
	struct health_monitor health;
	bool examine; /* the canvas holds a metered picture whose health has not been read */
	struct palette_table palette;
	struct palette_grade grade; /* of the canvas's palette */
	int64_t lead; /* how far the last step is ahead of the clock, in ns times SIM_RATE */
	int64_t undrawn; /* ns since the last frame was drawn */
	uint64_t cue_start; /* the step at which the cue began */
	uint64_t metered; /* the last exposure period that has a reading */
	struct {
		struct cue cue; /* its serial is 0 unless the deck is morphing */
		struct palette_table palette;
		uint64_t start;
		double progress;
	} morph;
	/* After a reload, the way from what was on screen to the preset as it is now written. */
	struct {
		double left; /* from 1 down to 0, where it is over */
		bool moves[PARAM_MAX];
		double from[PARAM_MAX];
		struct palette_table palette;
	} glide;
	bool outdated; /* it needs fresh agents: after a reload, or as it has become too slow */
};

struct deck_config {
	struct gpu *gpu;
	const struct control *control;
	int width, height; /* of the whole picture, upright */
	double power; /* 0 for that whole size, with as many agents as the GPU's name suggests */
	const struct hangs *hangs; /* may be NULL */
	uint32_t agents_max; /* overrides even a preset's own number; 0 for no limit */
};

/* Allocates and seeds. Logs why, and leaves the deck empty, on failure or for a skipped preset. */
bool deck_load(struct deck *deck, const struct deck_config *config, const struct cue *cue);
/* Safe on an empty deck. */
void deck_unload(struct deck *deck);

static inline bool deck_holds(const struct deck *deck, const struct cue *cue) {
	return deck->cue.serial == cue->serial;
}

/* The steps of warm-up still to run. */
uint64_t deck_warmup_left(const struct deck *deck);
/* One step of warm-up, off the clock. */
void deck_step(struct deck *deck);
/* Ends the warm-up: sets exposure for the picture as it now is. */
void deck_settle(struct deck *deck);

/* Makes its cue as old as the same one on another deck, so that drifts agree. */
void deck_take_age(struct deck *deck, const struct deck *other);

/* Runs the steps that `elapsed` ns call for, up to `most`: the rest of the time is lost. */
void deck_advance(struct deck *deck, int64_t elapsed, int64_t most);
/* Draws what a frame presented in `unseen` ns depends on. */
void deck_draw(struct deck *deck, int64_t unseen);
struct mix_input deck_layer(const struct deck *deck);

/*
 * For once a frame, after deck_draw; it neither waits nor allocates. A fault is reported after 5 s
 * of simulated time, or 1 s for NaN, and then until it ends or the deck is reseeded.
 */
enum health deck_health(struct deck *deck);
/* Starts the agents, trails and exposure afresh in place, with no warm-up. The cue plays on. */
void deck_reseed(struct deck *deck, uint64_t seed);

/* Whether the running agents can become `preset`'s with no new allocation. */
bool deck_can_morph(const struct deck *deck, const struct preset *preset);
/* Puts parameters and palette at `progress` on the way to `cue`. At 1, the deck adopts that cue. */
void deck_morph(struct deck *deck, const struct cue *cue, double progress);

/*
 * After a reload, while the old show is still there: takes up the new entry, if `cue` is one that
 * the deck plays or morphs into. Values and palette glide to it, or the deck becomes `outdated`.
 */
void deck_revise(struct deck *deck, const struct cue *cue);
/* Moves that glide on, in real time, so that it shows even while the simulation is frozen. */
void deck_glide(struct deck *deck, int64_t elapsed);
