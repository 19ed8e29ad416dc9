/* Switches the toggles, and remembers which ones a visitor has left other than the operator did. */
#include "control/toggles.h"

enum toggle toggle_of(const struct target_ref *target) {
	switch (target->kind == TARGET_ACTION ? target->index : ACTION_NONE) {
	case ACTION_HOLD:
		return TOGGLE_HOLD;
	case ACTION_FREEZE:
		return TOGGLE_FREEZE;
	case ACTION_BLACKOUT:
		return TOGGLE_BLACKOUT;
	case ACTION_OVERLAY:
		return TOGGLE_OVERLAY;
	default:
		return TOGGLE_NONE;
	}
}

bool toggles_get(const struct toggles *toggles, enum toggle toggle) {
	return toggle == TOGGLE_HOLD ? sequencer_view(toggles->sequencer).held : toggles->on[toggle];
}

void toggles_set(struct toggles *toggles, enum toggle toggle, bool on, bool by_visitor) {
	bool was_on = toggles_get(toggles, toggle);
	bool operator_left_on = was_on != toggles->by_visitor[toggle];
	if (by_visitor && toggle == TOGGLE_BLACKOUT && operator_left_on) {
		return;
	}
	/* The overlay is not put back, because it is no part of the show. */
	toggles->by_visitor[toggle] = by_visitor && on != operator_left_on && toggle != TOGGLE_OVERLAY;
	if (on == was_on) {
		return;
	}
	toggles->age[toggle] = 0;
	if (toggle == TOGGLE_HOLD) {
		sequencer_toggle_hold(toggles->sequencer);
	} else {
		toggles->on[toggle] = on;
	}
}

void toggles_advance(struct toggles *toggles, int64_t elapsed, int64_t limit) {
	for (enum toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
		toggles->age[toggle] += elapsed;
		if (toggles->by_visitor[toggle] && toggles->age[toggle] >= limit) {
			toggles_set(toggles, toggle, !toggles_get(toggles, toggle), false);
		}
	}
}
