/* Dead zones and centres of controls that have a position, and the encodings of endless ones. */
#include "control/bindings/encoding.h"

#include "base/maths.h"

#define SHUTTLE_MAX 7
#define REL_COUNTER_SIZE 256

/* Whether the middle of the travel is a neutral value, which the control must be able to hit. */
static bool has_centre(const struct binding *binding) {
	const struct target_ref *target = &binding->target;
	return !control_id_is_midi(&binding->control) || binding->control.kind == CONTROL_MIDI_BEND ||
		target->kind == TARGET_MACRO ||
		(target->kind == TARGET_MASTER && target->index == MASTER_SPEED) ||
		(target->param && binding->from == -binding->to);
}

double movement_travel(const struct binding *binding, const struct movement *movement) {
	bool shuttle = binding->encoding == ENCODING_SHUTTLE;
	double min = shuttle ? -SHUTTLE_MAX : movement->min,
		   max = shuttle ? SHUTTLE_MAX : movement->max;
	double half = (max - min) / 2;
	if (half <= 0) {
		return 0;
	}
	/* In 0..127 no value is the centre, so the two beside it both are. */
	double dead = has_centre(binding) && half > 1 ? half - floor(half) : 0;
	dead = fmax(dead, binding->dead_zone * half);
	dead = movement->flat < half ? fmax(dead, movement->flat) : dead;
	double offset = movement->value - (min + half);
	double share = clamp((fabs(offset) - dead) / (half - dead), 0, 1);
	return TRAVEL_CENTRE + copysign(share / 2, binding->invert ? -offset : offset);
}

static int64_t counter_steps(struct counter *counter, const struct movement *movement) {
	int64_t size = REL_COUNTER_SIZE;
	if (movement->control.kind == CONTROL_ABSOLUTE) {
		/* The kernel's rotary encoder declares 0..24, and rolls over from 23. */
		bool at_max = movement->value == movement->max || counter->last == movement->max;
		size = (int64_t)movement->max - movement->min + at_max;
	}
	int64_t steps =
		counter->known && size > 0 ? ((int64_t)movement->value - counter->last) % size : 0;
	counter->last = movement->value;
	counter->known = true;
	return 2 * steps > size ? steps - size : 2 * steps < -size ? steps + size : steps;
}

int64_t movement_steps(
	const struct binding *binding, const struct movement *movement, struct counter *counter) {
	int value = movement->value;
	switch (binding->encoding) {
	case ENCODING_TWOS_COMPLEMENT:
		return value < 64 ? value : value - 128;
	/* Some encoders send a 0 between steps. */
	case ENCODING_OFFSET:
		return value ? value - 64 : 0;
	case ENCODING_OFFSET_16:
		return value ? value - 16 : 0;
	case ENCODING_SIGN_MAGNITUDE:
		return value < 64 ? value : 64 - value;
	case ENCODING_COUNTER:
		return counter_steps(counter, movement);
	default:
		return value;
	}
}
