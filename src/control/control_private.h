/* The inside of struct control, and the updates that control.c, apply.c and state.c share. */
#pragma once

#include "control/command.h"
#include "control/masters.h"
#include "control/modulation/modulation.h"
#include "control/params/deck_params.h"
#include "control/params/fader.h"
#include "control/toggles.h"
#include "control/visit.h"

struct control {
	struct sequencer *sequencer;
	struct modulation *modulation;
	struct command_listener listener;
	int64_t time; /* ns: the sum of every control_advance */

	/* A pointer, because a reader with a const control must bring the decks up to date too. */
	struct decks *decks;
	struct fader faders[FADER_COUNT];
	struct knob crossfader; /* only records whether it has been moved, and how long ago */
	struct toggles toggles;
	bool overlay_written; /* whether the playlist shows the overlay from the start */
	struct visit visit;

	struct masters masters;
	double blackout_level; /* goes from 1 to 0 as a blackout sets in */
	bool burst_due; /* a burst has been fired, and may be waiting for the beat */
	uint64_t jumps; /* how often values have moved away from the controls that set them */
	struct notice notice;
};

static inline bool is_crossfader(const struct target_ref *target) {
	return target->kind == TARGET_MASTER && target->index == MASTER_CROSSFADE;
}

/* Works out control->masters from the faders, the toggles and the modulators. */
void control_update_masters(struct control *control);
/* Sends every parameter, fader and modulator back towards its value in the playlist. */
void control_release_knobs(struct control *control, enum release release);
