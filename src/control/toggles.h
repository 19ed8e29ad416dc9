/*
 * The actions that turn something on and off, and who last switched each one. What an operator
 * switches stays. What a visitor switches is put back later, and a visitor cannot lift an
 * operator's blackout.
 */
#pragma once

#include "schedule/sequencer.h"
#include "show/target.h"

/* Set `sequencer`, and leave the rest zero. The arrays are indexed by enum action. */
struct toggles {
	struct sequencer *sequencer; /* holds the state of ACTION_HOLD */
	bool on[PLAIN_ACTION_COUNT]; /* the state of the other toggles */
	bool by_visitor[PLAIN_ACTION_COUNT]; /* the toggle is not as the operator left it */
	int64_t age[PLAIN_ACTION_COUNT]; /* ns since the toggle was switched */
};

bool target_is_toggle(const struct target_ref *target);
bool toggles_get(const struct toggles *toggles, enum action toggle);
void toggles_set(struct toggles *toggles, enum action toggle, bool on, bool by_visitor);
/* Puts back whatever a visitor switched at least `limit` ns ago. */
void toggles_advance(struct toggles *toggles, int64_t elapsed, int64_t limit);
