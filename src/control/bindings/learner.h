/*
 * Decides which control to learn, by telling one that somebody has moved from one that only
 * jitters. Only the router uses it.
 */
#pragma once

#include <linux/input-event-codes.h>

#include "control/bindings/binding_table.h"

/* Each CC of each channel, each channel's bend and pressure, and each evdev axis. */
#define LEARNER_CONTROLS (MIDI_CHANNELS * (MIDI_CODES + 2) + ABS_CNT + REL_CNT)

/* One for each device. Start from all zeros. */
struct learner {
	int rest[LEARNER_CONTROLS]; /* each control's value when learning began */
	bool known[LEARNER_CONTROLS];
	int64_t turned[REL_CNT]; /* how far each relative axis has turned since then */
};

/* Records a movement while nothing is being learned, to know where each control rests. */
void learner_note(struct learner *learner, const struct movement *movement);
/* Finds the last recorded value of the movement's control. Returns false if there is none. */
bool learner_recall(const struct learner *learner, const struct movement *movement, int *value);

/*
 * Returns true if the control has now clearly moved and suits `target`. `binding` is then its new
 * binding, with no device name.
 */
bool learner_propose(struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, const struct target_ref *target,
	struct binding *binding);
