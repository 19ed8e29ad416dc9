/* Classifies a movement as a key, a press, a turn or a slide, using its binding if it has one. */
#include "control/bindings/gesture.h"

#include <math.h>
#include <stdlib.h>

/* A dial with more steps than this to a sweep has them counted in fractions. */
#define SWEEP_STEPS_MAX 200.0
/* A CC that jumps this far is a button. */
#define BUTTON_JUMP 64

static struct gesture press(bool down) {
	return (struct gesture){GESTURE_PRESS, .amount = down};
}

static struct gesture turn(double steps) {
	return (struct gesture){GESTURE_TURN, .amount = steps};
}

/* A plain CC may be a button or a knob, and only the size of its move tells which. */
static struct gesture of_plain_cc(const struct learner *learner, const struct movement *movement) {
	int last;
	if (!learner_recall(learner, movement, &last)) {
		return movement->value == movement->max ? press(true) : turn(0);
	}
	int moved = movement->value - last;
	return abs(moved) >= BUTTON_JUMP ? press(moved > 0) : turn(moved);
}

static struct gesture of_endless(struct binding_state *state, const struct movement *movement) {
	const struct binding *binding = state->binding;
	double scale = binding->target.param ? fmin(1, SWEEP_STEPS_MAX / binding->steps) : 1;
	return turn((double)movement_steps(binding, movement, &state->counter) *
		(binding->invert ? -scale : scale));
}

bool gesture_read(const struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, bool is_mouse, struct gesture *gesture) {
	enum control_kind kind = meanings->control.kind;
	int code = meanings->control.code;
	struct binding_row *row = binding_table_find(table, &meanings->control);
	const struct binding *binding = row ? row->state.binding : NULL;
	/* Ignore a wheel's high-resolution copy of each step, and the jittery fine half of a value. */
	bool is_redundant = (kind == CONTROL_RELATIVE && code >= REL_WHEEL_HI_RES) ||
		(code >= PAIRED_CCS && meanings[count - 1].paired) ||
		meanings_are_nrpn_header(meanings, count);
	if (is_redundant || (binding && binding->encoding == ENCODING_SHUTTLE)) {
		return false;
	}
	if (meanings[count - 1].steps != 0) {
		*gesture = turn(meanings[count - 1].steps);
	} else if (kind == CONTROL_KEY && code < BTN_MISC) {
		*gesture = (struct gesture){GESTURE_KEY, code, meanings->value != 0};
	} else if (kind == CONTROL_MIDI_NOTE ||
		(kind == CONTROL_KEY && (code < BTN_DIGI || code > BTN_WHEEL))) {
		*gesture = press(meanings->value != 0);
	} else if (kind == CONTROL_RELATIVE && code <= REL_Y && is_mouse) {
		*gesture = (struct gesture){GESTURE_SLIDE, code - REL_X, meanings->value};
	} else if (binding && binding_is_endless(binding)) {
		*gesture = of_endless(&row->state, meanings);
	} else if (kind == CONTROL_RELATIVE) {
		*gesture = turn(meanings->value);
	} else if (kind == CONTROL_MIDI_CC) {
		*gesture = of_plain_cc(learner, meanings);
	} else {
		return false;
	}
	return gesture->kind != GESTURE_TURN || gesture->amount != 0;
}
