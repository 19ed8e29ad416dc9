/* Glides a knob towards its goal, and blends it with the preset's value. */
#include "control/params/knob.h"

#include "base/clock.h"
#include "base/maths.h"

/* Seconds to cover 63% of a move: long enough to hide 7-bit steps, short enough to feel direct. */
#define SMOOTHING 0.08
/* The same, for the slow return after the visitors have left. */
#define RELAXATION 2.0
#define SETTLED 1e-6

static double position_of(const struct param *param, double value) {
	return param_position(param, param->min, param_max(param), value);
}

static double value_at(const struct param *param, double position) {
	return param_between(param, param->min, param_max(param), position);
}

/* Gives the knob full weight, starting from the value on screen so that nothing jumps. */
static void grab(struct knob *knob, const struct param *param, double shown) {
	if (knob->weight < 1) {
		knob->position = position_of(param, shown);
		knob->weight = 1;
	}
	knob->relaxing = false;
}

void knob_move(struct knob *knob, const struct param *param, double shown, double value) {
	grab(knob, param, shown);
	knob->turned = true;
	knob->kept = false;
	knob->still = 0;
	knob->turned_to = value;
}

void knob_press(
	struct knob *knob, const struct param *param, double shown, double value, bool down) {
	if (down) {
		grab(knob, param, shown);
		knob->pressed = true;
		knob->pressed_to = value;
	} else if (knob->pressed_to == value) {
		knob->pressed = false;
	}
}

void knob_set(struct knob *knob, const struct param *param, double value) {
	*knob = (struct knob){
		.turned = true,
		.kept = true,
		.turned_to = value,
		.position = position_of(param, value),
		.weight = 1,
	};
}

void knob_release(struct knob *knob, enum release release) {
	knob->turned = knob->pressed = knob->kept = false;
	knob->relaxing = release == RELEASE_RELAX;
}

bool knob_expire(struct knob *knob, int64_t elapsed, int64_t limit) {
	if (!knob->turned || knob->kept || knob->pressed) {
		return false;
	}
	knob->still += elapsed;
	if (knob->still >= limit) {
		knob_release(knob, RELEASE_RELAX);
	}
	return !knob->turned;
}

static double approach(double value, double goal, double share) {
	value = mix(value, goal, share);
	return fabs(goal - value) < SETTLED ? goal : value;
}

void knob_advance(struct knob *knob, const struct param *param, int64_t elapsed) {
	if (knob->weight == 0) {
		return;
	}
	/* A choice changes at once, so that it does not pass through the choices in between. */
	bool at_once = param->kind == PARAM_CHOICE || param->kind == PARAM_SWITCH;
	double time = knob->relaxing ? RELAXATION : SMOOTHING;
	double share = at_once ? 1 : -expm1(-ns_to_seconds(elapsed) / time);
	if (knob->pressed || knob->turned) {
		double goal = knob->pressed ? knob->pressed_to : knob->turned_to;
		knob->position = approach(knob->position, position_of(param, goal), share);
	} else {
		knob->weight = approach(knob->weight, 0, share);
	}
}

double knob_value(const struct knob *knob, const struct param *param, double base) {
	if (knob->weight == 0) {
		return base;
	}
	/* Return exactly the value asked for. Converting to a position and back would round it. */
	if (knob->turned && knob->position == position_of(param, knob->turned_to)) {
		return knob->turned_to;
	}
	return value_at(param, mix(position_of(param, base), knob->position, knob->weight));
}

double knob_goal(const struct knob *knob, double base) {
	return knob->turned ? knob->turned_to : base;
}
