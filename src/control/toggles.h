/*
 * Private to control/: hold, freeze and blackout, and who switched them. What an operator switches
 * stays. What a visitor switches can be put back, and a visitor cannot lift an operator's blackout.
 */
#pragma once

#include "schedule/sequencer.h"
#include "show/target.h"

enum person {
	PERSON_OPERATOR,
	PERSON_VISITOR,
};

enum toggle {
	TOGGLE_HOLD,
	TOGGLE_FREEZE,
	TOGGLE_BLACKOUT,
	TOGGLE_COUNT, /* also stands for an action that is not a toggle */
};

struct toggles {
	struct sequencer *sequencer; /* it has the state of the hold */
	bool frozen, blackout;
	bool by_visitor[TOGGLE_COUNT]; /* it is not as the operator left it */
	int64_t age[TOGGLE_COUNT]; /* ns since it was switched */
};

enum toggle toggle_of(const struct target_ref *action);

bool toggles_get(const struct toggles *toggles, enum toggle toggle);
void toggles_set(struct toggles *toggles, enum toggle toggle, bool on, enum person person);
/* Puts back whatever a visitor switched at least `limit` ns ago. */
void toggles_advance(struct toggles *toggles, int64_t elapsed, int64_t limit);
