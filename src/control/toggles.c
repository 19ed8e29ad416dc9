/* Switches the toggles, and remembers which ones a visitor has left other than the operator did. */
#include "control/toggles.h"

bool target_is_toggle(const struct target_ref *target) {
	int action = target->kind == TARGET_ACTION ? target->index : ACTION_NONE;
	return action == ACTION_HOLD || action == ACTION_FREEZE || action == ACTION_BLACKOUT ||
		action == ACTION_OVERLAY;
}

bool toggles_get(const struct toggles *toggles, enum action toggle) {
	return toggle == ACTION_HOLD ? sequencer_view(toggles->sequencer).held : toggles->on[toggle];
}

void toggles_set(struct toggles *toggles, enum action toggle, bool on, bool by_visitor) {
	bool was_on = toggles_get(toggles, toggle);
	bool operator_left_on = was_on != toggles->by_visitor[toggle];
	if (by_visitor && toggle == ACTION_BLACKOUT && operator_left_on) {
		return;
	}
	/* The overlay is not put back, because it is no part of the show. */
	toggles->by_visitor[toggle] = by_visitor && on != operator_left_on && toggle != ACTION_OVERLAY;
	if (on == was_on) {
		return;
	}
	toggles->age[toggle] = 0;
	if (toggle == ACTION_HOLD) {
		sequencer_toggle_hold(toggles->sequencer);
	} else {
		toggles->on[toggle] = on;
	}
}

void toggles_advance(struct toggles *toggles, int64_t elapsed, int64_t limit) {
	for (enum action toggle = 0; toggle < PLAIN_ACTION_COUNT; toggle++) {
		toggles->age[toggle] += elapsed;
		if (toggles->by_visitor[toggle] && toggles->age[toggle] >= limit) {
			toggles_set(toggles, toggle, !toggles_get(toggles, toggle), false);
		}
	}
}
