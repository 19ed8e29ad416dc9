#include "control/route.h"

#include <stdlib.h>

#include "base/maths.h"

#define CENTRE 0.5
/* Past this share of its travel, an axis is a pressed button. A stick at rest is at the centre. */
#define AXIS_PRESSED 0.75
/* An axis that moves by less than this is not being moved by anybody. */
#define JITTER 0.015
#define TWITCHES_IN_A_SWEEP 100
/* This close to its target, a control takes hold without a jump that shows. */
#define PICKUP_REACH 0.02
#define SAME 1e-6
#define SHUTTLE_MAX 7
#define REL_COUNTER_SIZE 256

struct route route_of(const struct binding *binding, bool for_visitor) {
	return (struct route){
		.binding = binding, .for_visitor = for_visitor, .travel = NAN, .left = NAN, .anchor = NAN};
}

static double value_at(const struct binding *binding, double position) {
	position = fabs(position - CENTRE) < SAME * SAME ? CENTRE : clamp(position, 0, 1);
	return param_between(
		&(struct param){.curve = binding->curve}, binding->from, binding->to, position);
}

bool route_position(const struct route *route, const struct control *control, double *position) {
	const struct binding *binding = route->binding;
	double value;
	if (!binding->ref.param || !control_get(control, &binding->ref, &value)) {
		return false;
	}
	*position =
		param_position(&(struct param){.curve = binding->curve}, binding->from, binding->to, value);
	return true;
}

/* Whether the middle of the travel means "as it was", so that it must be possible to get there. */
static bool has_centre(const struct binding *binding) {
	const struct target_ref *target = &binding->ref;
	return !source_is_midi(&binding->source) || binding->source.kind == SOURCE_MIDI_BEND ||
		target->kind == TARGET_MACRO ||
		(target->kind == TARGET_MASTER && target->index == MASTER_SPEED) ||
		(target->param && binding->from == -binding->to);
}

static double travel_of(const struct binding *binding, const struct movement *movement) {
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
	return CENTRE + copysign(share / 2, binding->invert ? -offset : offset);
}

static int64_t counter_steps(struct route *route, const struct movement *movement) {
	int64_t size = REL_COUNTER_SIZE;
	if (movement->source.kind == SOURCE_ABSOLUTE) {
		/* The kernel's rotary encoder declares 0..24, and rolls over from 23. */
		bool at_max = movement->value == movement->max || route->count == movement->max;
		size = (int64_t)movement->max - movement->min + at_max;
	}
	int64_t steps =
		route->counting && size > 0 ? ((int64_t)movement->value - route->count) % size : 0;
	route->count = movement->value;
	route->counting = true;
	return 2 * steps > size ? steps - size : 2 * steps < -size ? steps + size : steps;
}

int64_t route_steps(struct route *route, const struct movement *movement) {
	int value = movement->value;
	switch (route->binding->encoding) {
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
		return counter_steps(route, movement);
	default:
		return value;
	}
}

static bool fire(const struct route *route, struct control *control, struct target_ref action) {
	bool fired = route->for_visitor ? control_fire_for_visitor(control, &action)
									: control_fire(control, &action);
	if (fired) {
		control_announce(control, &action, 0);
	}
	return fired;
}

static bool move(const struct route *route, struct control *control, double position) {
	const struct binding *binding = route->binding;
	bool moved = control_move(control, &binding->ref, value_at(binding, position));
	if (moved) {
		control_announce(control, &binding->ref, 0);
	}
	return moved;
}

/* A dial browses both ways. It fires any other action only when turned forwards. */
static bool browse(const struct route *route, struct control *control, bool forwards) {
	const struct binding *binding = route->binding;
	static const enum action pairs[][2] = {
		{ACTION_NEXT, ACTION_PREVIOUS},
		{ACTION_PREVIOUS, ACTION_NEXT},
		{ACTION_CUE_NEXT, ACTION_CUE_PREVIOUS},
		{ACTION_CUE_PREVIOUS, ACTION_CUE_NEXT},
	};
	enum action action = (enum action)binding->ref.index;
	if (binding_chooses(binding)) {
		action = action == ACTION_CUE ? ACTION_CUE_NEXT : ACTION_NEXT;
	}
	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		if (pairs[i][0] == action) {
			return fire(route, control, target_of_action(pairs[i][!forwards]));
		}
	}
	return forwards && fire(route, control, binding->ref);
}

static bool step(struct route *route, struct control *control, int64_t steps) {
	const struct binding *binding = route->binding;
	if (!binding->ref.param) {
		route->steps += steps;
		int64_t whole = route->steps / binding->steps;
		route->steps %= binding->steps;
		return whole != 0 && browse(route, control, whole > 0);
	}
	double position;
	return route_position(route, control, &position) &&
		move(route, control, position + (double)steps / binding->steps);
}

/* A fast move skips the target's value, so passing it counts as much as reaching it. */
static bool takes_hold(const struct route *route, double before, double target) {
	return fabs(route->left - target) < SAME || fabs(route->travel - target) <= PICKUP_REACH ||
		(before - target) * (route->travel - target) <= 0;
}

/* Shares out what is left of the target's range over what is left of the control's. */
static double scaled(double before, double now, double target) {
	return now > before ? mix(target, 1, (now - before) / (1 - before))
						: mix(target, 0, (before - now) / before);
}

/* Whatever else moves the target, be it a new preset, a reset or another hand, ends the hold. */
static bool slide(struct route *route, struct control *control, double before) {
	const struct binding *binding = route->binding;
	double target, now = route->travel;
	if (binding->takeover == TAKEOVER_JUMP) {
		return move(route, control, now);
	}
	if (!route_position(route, control, &target)) {
		return false;
	}
	if (takes_hold(route, before, target)) {
		return move(route, control, now) && route_position(route, control, &route->left);
	}
	route->left = NAN;
	bool follows = binding->takeover == TAKEOVER_SCALED && fabs(now - before) > 0;
	if (follows) {
		target = scaled(before, now, target);
		move(route, control, target);
	}
	int way = (target > now) - (target < now);
	control_announce(control, &binding->ref, binding->invert ? -way : way);
	return follows;
}

static bool choose(struct route *route, struct control *control, const struct movement *movement) {
	struct target_ref action = route->binding->ref;
	if (movement->source.kind == SOURCE_MIDI_PROGRAM) {
		action.number = movement->value + 1;
		return fire(route, control, action);
	}
	double count = (double)sequencer_view(control_sequencer(control)).show->entry_count;
	action.number = (int)fmin(route->travel * count + 1, count);
	bool changed = action.number != route->chosen;
	route->chosen = action.number;
	return changed && fire(route, control, action);
}

static bool hold(struct route *route, struct control *control, bool down) {
	const struct target_ref *target = &route->binding->ref;
	if (!target->param) {
		return (control_led(control, target) == LED_ON) != down && fire(route, control, *target);
	}
	bool held = control_press(control, target, route->held, down);
	if (held && down) {
		control_announce(control, target, 0);
	}
	return held;
}

static bool holds(const struct binding *binding) {
	return binding->button == BUTTON_MOMENTARY || binding->button == BUTTON_VELOCITY;
}

bool route_is_held(const struct route *route) {
	return route->deflected || (route->down && holds(route->binding));
}

static bool is_toggled(const struct route *route, const struct control *control) {
	double position;
	return route_position(route, control, &position) && position > 1 - SAME;
}

static bool release(struct route *route, struct control *control) {
	bool was_down = route->down;
	route->down = false;
	route->releases += was_down;
	return was_down && holds(route->binding) && hold(route, control, false);
}

static bool press(struct route *route, struct control *control, double velocity) {
	const struct binding *binding = route->binding;
	route->down = true;
	if (holds(binding)) {
		route->held =
			binding->button == BUTTON_VELOCITY ? value_at(binding, velocity) : binding->to;
		return hold(route, control, true);
	}
	if (binding->button != BUTTON_TOGGLE) {
		return step(route, control, binding->button == BUTTON_UP ? 1 : -1);
	}
	return binding->ref.param ? move(route, control, !is_toggled(route, control))
							  : fire(route, control, binding->ref);
}

static bool push(
	struct route *route, struct control *control, const struct movement *movement, double before) {
	bool midi = source_is_midi(&movement->source) && movement->source.kind != SOURCE_MIDI_BEND;
	if (route->travel <= (midi ? CENTRE : AXIS_PRESSED)) {
		return release(route, control);
	}
	/* Some CC buttons send 127 at each press and nothing at the release. */
	bool again = movement->source.kind == SOURCE_MIDI_CC && before == 1 && route->travel == 1;
	return (again || !route->down) && press(route, control, 1);
}

/* False if an axis has only trembled, and that must not take its target back from the desk. */
static bool feel_axis(struct route *route, struct control *control, double before, bool has_flat) {
	double now = route->travel;
	/* A stick that has always been at rest says nothing of where its target should be. */
	if (now == before || (isnan(before) && now == CENTRE && has_flat)) {
		route->anchor = isnan(before) ? now : route->anchor;
		return false;
	}
	if (fabs(now - route->anchor) < JITTER) {
		return route->epoch == control_epoch(control);
	}
	route->anchor = now;
	route->epoch = control_epoch(control);
	control_touch(control);
	return true;
}

/*
 * Whether a control that springs back by itself is away from its rest, so that a hand is on it. An
 * evdev axis never counts, since a stick cannot be told from a knob that has been left there.
 */
static bool is_deflected(const struct route *route, const struct movement *movement) {
	double offset = fabs(route->travel - CENTRE);
	switch (movement->source.kind) {
	case SOURCE_MIDI_PRESSURE:
	case SOURCE_MIDI_KEY_PRESSURE:
		return movement->value > 0;
	case SOURCE_MIDI_BEND:
		return offset > JITTER;
	default:
		return route->binding->encoding == ENCODING_SHUTTLE && offset > 0;
	}
}

static bool travel(struct route *route, struct control *control, const struct movement *movement) {
	const struct binding *binding = route->binding;
	double before = route->travel;
	route->travel = travel_of(binding, movement);
	route->deflected = is_deflected(route, movement);
	if (movement->source.kind != SOURCE_ABSOLUTE) {
		control_touch(control);
	} else if (!feel_axis(route, control, before, movement->flat > 0 || binding->dead_zone > 0) &&
		!(route->travel == CENTRE && fabs(before - CENTRE) > 0)) {
		return false;
	}
	if (binding->button != BUTTON_NONE) {
		return push(route, control, movement, before);
	}
	return binding->ref.param ? slide(route, control, before) : choose(route, control, movement);
}

bool route_work(struct route *route, struct control *control, const struct movement *movement) {
	const struct binding *binding = route->binding;
	enum source_kind kind = movement->source.kind;
	if (movement->steps != 0) {
		control_touch(control);
		return binding->steps > 0 &&
			step(route, control, binding->invert ? -movement->steps : movement->steps);
	}
	if (binding_is_endless(binding)) {
		int64_t steps = route_steps(route, movement);
		/* A mouse that lies on a table twitches. */
		route->drift += steps;
		if (llabs(route->drift) * TWITCHES_IN_A_SWEEP >= binding->steps) {
			route->drift = 0;
			control_touch(control);
		}
		return steps != 0 && step(route, control, binding->invert ? -steps : steps);
	}
	bool program = kind == SOURCE_MIDI_ONE_PROGRAM ||
		(kind == SOURCE_MIDI_PROGRAM && binding->button != BUTTON_NONE);
	if (!program && kind != SOURCE_KEY && kind != SOURCE_MIDI_NOTE) {
		return travel(route, control, movement);
	}
	control_touch(control);
	return program || movement->value != 0
		? press(route, control, (double)movement->value / movement->max)
		: release(route, control);
}

void route_let_go(struct route *route, struct control *control) {
	release(route, control);
	route->deflected = false;
	if (route->binding->encoding == ENCODING_SHUTTLE && fabs(route->travel - CENTRE) > 0) {
		travel(route, control, &(struct movement){.source = route->binding->source});
	}
}

enum led route_led(const struct route *route, const struct control *control) {
	const struct binding *binding = route->binding;
	if (!binding->ref.param) {
		return control_led(control, &binding->ref);
	}
	bool on = binding->button == BUTTON_TOGGLE ? is_toggled(route, control) : route->down;
	return on ? LED_ON : LED_OFF;
}
