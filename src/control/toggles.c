#include "control/toggles.h"

enum toggle toggle_of(const struct target_ref *action) {
	switch (action->kind == TARGET_ACTION ? action->index : ACTION_NONE) {
	case ACTION_HOLD:
		return TOGGLE_HOLD;
	case ACTION_FREEZE:
		return TOGGLE_FREEZE;
	case ACTION_BLACKOUT:
		return TOGGLE_BLACKOUT;
	default:
		return TOGGLE_COUNT;
	}
}

bool toggles_get(const struct toggles *toggles, enum toggle toggle) {
	if (toggle == TOGGLE_HOLD) {
		return sequencer_view(toggles->sequencer).held;
	}
	return toggle == TOGGLE_FREEZE ? toggles->frozen : toggles->blackout;
}

void toggles_set(struct toggles *toggles, enum toggle toggle, bool on, enum person person) {
	bool was_on = toggles_get(toggles, toggle);
	bool operators_state = was_on != toggles->by_visitor[toggle];
	if (person == PERSON_VISITOR && toggle == TOGGLE_BLACKOUT && operators_state) {
		return;
	}
	toggles->by_visitor[toggle] = person == PERSON_VISITOR && on != operators_state;
	if (on == was_on) {
		return;
	}
	toggles->age[toggle] = 0;
	if (toggle == TOGGLE_HOLD) {
		sequencer_toggle_hold(toggles->sequencer);
	} else {
		*(toggle == TOGGLE_FREEZE ? &toggles->frozen : &toggles->blackout) = on;
	}
}

void toggles_advance(struct toggles *toggles, int64_t elapsed, int64_t limit) {
	for (enum toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
		toggles->age[toggle] += elapsed;
		if (toggles->by_visitor[toggle] && toggles->age[toggle] >= limit) {
			toggles_set(toggles, toggle, !toggles_get(toggles, toggle), PERSON_OPERATOR);
		}
	}
}
