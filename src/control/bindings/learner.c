/* Decides when each kind of control has clearly moved, and drafts the binding that it gets. */
#include "control/bindings/learner.h"

#include <stdlib.h>

#include "base/maths.h"

/* A move of this share of a control's range is more than jitter. */
#define CLEAR_CC 0.02
#define CLEAR_AXIS 0.15
/* A dial must turn by one part in this many of the steps that sweep its target. */
#define DIAL_PARTS 100
#define MOUSE_STEPS 2000

#define MIDI_CONTROLS (MIDI_CHANNELS * (MIDI_CODES + 2))

/* The control's index in the learner's arrays, or -1 for a control that has no rest position. */
static int index_of_control(const struct control_id *id) {
	int channel = (id->channel - 1) * (MIDI_CODES + 2);
	switch (id->kind) {
	case CONTROL_MIDI_CC:
		return channel + id->code;
	case CONTROL_MIDI_BEND:
		return channel + MIDI_CODES;
	case CONTROL_MIDI_PRESSURE:
		return channel + MIDI_CODES + 1;
	case CONTROL_ABSOLUTE:
		/* Beyond these, codes describe the fingers on a touch screen. */
		return id->code < ABS_MT_SLOT ? MIDI_CONTROLS + id->code : -1;
	case CONTROL_RELATIVE:
		/* A wheel also sends each step as a high-resolution code, which is ignored. */
		return id->code < REL_WHEEL_HI_RES ? MIDI_CONTROLS + ABS_CNT + id->code : -1;
	default:
		return -1;
	}
}

void learner_note(struct learner *learner, const struct movement *movement) {
	int index = index_of_control(&movement->control);
	if (index >= 0) {
		learner->rest[index] = movement->value;
		learner->known[index] = true;
	}
}

bool learner_recall(const struct learner *learner, const struct movement *movement, int *value) {
	int index = index_of_control(&movement->control);
	*value = index >= 0 ? learner->rest[index] : 0;
	return index >= 0 && learner->known[index];
}

/* 1 or -1 if a control that has a position has clearly moved up or down; otherwise 0. */
static int direction_moved(
	struct learner *learner, const struct movement *movement, const struct binding *binding) {
	int index = index_of_control(&movement->control);
	enum control_kind kind = movement->control.kind;
	double span = (double)movement->max - movement->min;
	if (!learner->known[index]) {
		/* A CC that jitters would be known by now. A hat or a pitch wheel starts at rest. */
		bool sprung = kind != CONTROL_RELATIVE && (kind != CONTROL_ABSOLUTE || span <= 2);
		learner->rest[index] = sprung ? 0 : movement->value;
		learner->known[index] = true;
		if (kind == CONTROL_MIDI_CC) {
			return 1;
		}
	}
	double moved = (double)movement->value - learner->rest[index];
	if (kind == CONTROL_MIDI_CC && moved == 0 && movement->value == movement->max) {
		return 1; /* a button that sends no release */
	}
	double clear = binding->encoding == ENCODING_COUNTER
		? 1
		: span * (kind == CONTROL_MIDI_CC ? CLEAR_CC : CLEAR_AXIS);
	return (moved >= clear) - (moved <= -clear);
}

static int direction_turned(struct learner *learner, const struct movement *movement, int steps) {
	int64_t *turned = &learner->turned[movement->control.code];
	*turned += movement->value;
	return llabs(*turned) * DIAL_PARTS >= steps ? (*turned > 0) - (*turned < 0) : 0;
}

/* A control's encoding is never guessed, but it is kept from a binding that the control has. */
static struct binding draft_binding(const struct binding_table *table,
	const struct movement *movement, const struct target_ref *target, int *sweep) {
	const struct binding_row *row = binding_table_find(table, &movement->control);
	const struct binding *old = row ? row->state.binding : &(struct binding){0};
	struct binding binding = binding_default(movement->control, old->encoding, target);
	binding.dead_zone = old->dead_zone;
	bool mouse = movement->control.kind == CONTROL_RELATIVE && movement->control.code <= REL_Y;
	*sweep = old->target.param && binding_is_endless(old) ? old->steps : mouse ? MOUSE_STEPS : 0;
	if (*sweep > 0 && binding.steps > 0) {
		int usual = target->param && target->param->kind == PARAM_NUMBER ? 0 : binding.steps;
		binding.steps = usual ? usual * (int)ceil((double)*sweep / (DIAL_PARTS * 2)) : *sweep;
	}
	return binding;
}

static int direction_of(struct learner *learner, const struct movement *movement,
	const struct binding *binding, int sweep) {
	enum control_kind kind = movement->control.kind;
	if (kind == CONTROL_KEY || kind == CONTROL_MIDI_NOTE) {
		return movement->value != 0;
	}
	if (kind == CONTROL_MIDI_ONE_PROGRAM) {
		return 1;
	}
	if (index_of_control(&movement->control) < 0) {
		return 0;
	}
	if (binding->encoding == ENCODING_PLAIN && kind == CONTROL_RELATIVE) {
		return direction_turned(learner, movement, sweep);
	}
	if (binding->encoding != ENCODING_PLAIN && binding->encoding != ENCODING_COUNTER) {
		return movement->value != 0;
	}
	return direction_moved(learner, movement, binding);
}

/* A CC is learned by itself, unless it is an NRPN's data or is known to be half of a pair. */
static const struct movement *meaning_for(const struct binding_table *table,
	const struct movement *meanings, int count, const struct target_ref *target) {
	const struct movement *last = &meanings[count - 1];
	bool needs_value = target->param || binding_chooses(&(struct binding){.target = *target});
	bool wider = last->control.kind == CONTROL_MIDI_NRPN ||
		(last->control.kind == CONTROL_MIDI_PROGRAM && needs_value) ||
		(last->control.kind == CONTROL_MIDI_CC14 &&
			(last->paired || binding_table_find(table, &last->control)));
	return wider ? last : meanings;
}

bool learner_propose(struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, const struct target_ref *target,
	struct binding *binding) {
	int sweep;
	*binding = draft_binding(table, meaning_for(table, meanings, count, target), target, &sweep);
	if (meanings_are_nrpn_header(meanings, count)) {
		return false;
	}
	if (meanings[count - 1].steps != 0) {
		return true;
	}
	/* The fine half of a 14-bit value jitters all the time. */
	bool wide =
		binding->control.kind == CONTROL_MIDI_CC14 || binding->control.kind == CONTROL_MIDI_NRPN;
	if (wide && meanings->control.code >= PAIRED_CCS) {
		return false;
	}
	int direction = direction_of(learner, meanings, binding, sweep);
	if (binding->control.kind == CONTROL_ABSOLUTE && binding->button != BUTTON_NONE) {
		/* A stick or a hat is two buttons, and its way back to the centre is neither. */
		double centre = ((double)meanings->min + meanings->max) / 2;
		binding->invert = direction < 0;
		direction = (meanings->value - centre) * direction > 0 ? direction : 0;
	}
	return direction != 0 && binding_is_workable(binding);
}
