#include "control/knob.h"

#include "base/clock.h"
#include "base/maths.h"

/* Seconds to cover 63% of a move: long enough to hide 7-bit steps, short enough to feel direct. */
#define SMOOTHING 0.08
#define SETTLED 1e-9

static double position_of(const struct param *param, double value) {
	return param_position(param, param->min, param_max(param), value);
}

static double value_at(const struct param *param, double position) {
	return param_between(param, param->min, param_max(param), position);
}

static void grab(struct knob *knob, const struct param *param, double shown) {
	if (knob->weight < 1) {
		knob->position = position_of(param, shown);
		knob->weight = 1;
	}
}

void knob_set(struct knob *knob, const struct binding *binding, double shown, double travel) {
	const struct param *param = binding->param;
	grab(knob, param, shown);
	knob->turned = true;
	knob->target =
		position_of(param, param_between(param, binding->from, binding->to, clamp(travel, 0, 1)));
}

void knob_step(struct knob *knob, const struct binding *binding, double shown, int steps) {
	const struct param *param = binding->param;
	double value = knob->turned ? value_at(param, knob->target) : shown;
	double travel = param_position(param, binding->from, binding->to, value);
	knob_set(knob, binding, shown, travel + (double)steps / binding->steps);
}

void knob_press(struct knob *knob, const struct binding *binding, double shown, bool down) {
	if (down) {
		grab(knob, binding->param, shown);
		knob->button = binding;
	} else if (knob->button == binding) {
		knob->button = NULL;
	}
}

void knob_put(struct knob *knob, const struct param *param, double value) {
	double position = position_of(param, value);
	*knob = (struct knob){.turned = true, .target = position, .position = position, .weight = 1};
}

static double approach(double value, double goal, double share) {
	value = mix(value, goal, share);
	return fabs(goal - value) < SETTLED ? goal : value;
}

void knob_advance(struct knob *knob, const struct param *param, int64_t elapsed) {
	if (knob->weight == 0) {
		return;
	}
	/* A choice must not pass through the ones between. */
	bool at_once = param->kind == PARAM_CHOICE || param->kind == PARAM_SWITCH;
	double share = at_once ? 1 : -expm1(-ns_to_seconds(elapsed) / SMOOTHING);
	if (knob->button) {
		knob->position = approach(knob->position, position_of(param, knob->button->to), share);
	} else if (knob->turned) {
		knob->position = approach(knob->position, knob->target, share);
	} else {
		knob->weight = approach(knob->weight, 0, share);
	}
}

double knob_value(const struct knob *knob, const struct param *param, double base) {
	if (knob->weight == 0) {
		return base;
	}
	return value_at(param, mix(position_of(param, base), knob->position, knob->weight));
}
