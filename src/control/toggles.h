/*
 * The actions that turn something on and off, and who last switched each one. What an operator
 * switches stays. What a visitor switches is put back later, and a visitor cannot lift an
 * operator's blackout.
 */
#pragma once

#include "schedule/sequencer.h"
#include "show/target.h"

enum toggle {
	TOGGLE_HOLD,
	TOGGLE_FREEZE,
	TOGGLE_BLACKOUT,
	TOGGLE_OVERLAY,
	TOGGLE_COUNT,
	TOGGLE_NONE = TOGGLE_COUNT,
};

/* Set `sequencer`, and leave the rest zero. */
struct toggles {
	struct sequencer *sequencer; /* holds the state of TOGGLE_HOLD */
	bool on[TOGGLE_COUNT]; /* the state of the other toggles */
	bool by_visitor[TOGGLE_COUNT]; /* the toggle is not as the operator left it */
	int64_t age[TOGGLE_COUNT]; /* ns since the toggle was switched */
};

/* TOGGLE_NONE if the target is not a toggle. */
enum toggle toggle_of(const struct target_ref *target);

bool toggles_get(const struct toggles *toggles, enum toggle toggle);
void toggles_set(struct toggles *toggles, enum toggle toggle, bool on, bool by_visitor);
/* Puts back whatever a visitor switched at least `limit` ns ago. */
void toggles_advance(struct toggles *toggles, int64_t elapsed, int64_t limit);
