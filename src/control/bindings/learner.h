/* Private to the router: tells a control that somebody has moved from one that only trembles. */
#pragma once

#include <linux/input-event-codes.h>

#include "control/bindings/binding_table.h"

/* Each CC of each channel, each channel's bend and pressure, and each evdev axis. */
#define LEARNER_CONTROLS (MIDI_CHANNELS * (MIDI_CODES + 2) + ABS_CNT + REL_CNT)

/* One for each device. Start from all zeros. */
struct learner {
	int rest[LEARNER_CONTROLS]; /* where each was when learning began */
	bool known[LEARNER_CONTROLS];
	int64_t turned[REL_CNT]; /* since then */
};

/* Hears what comes while nothing is being learned, so as to know where each control rests. */
void learner_note(struct learner *learner, const struct movement *movement);
/* Where that control was last heard to be. False if it has not been. */
bool learner_recall(const struct learner *learner, const struct movement *movement, int *value);

/* True, with a binding for any device, if this control has now clearly moved and suits `target`. */
bool learner_propose(struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, const struct target_ref *target,
	struct binding *binding);
