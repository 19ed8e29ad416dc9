/* What the controls are doing to one parameter of one cue. All zeros is a knob that is untouched.
 */
#pragma once

#include <stdint.h>

#include "show/binding.h"

/* Positions run 0..1 along the parameter's own range and curve, where smoothing looks even. */
struct knob {
	bool turned; /* `target` has been set */
	double target;
	const struct binding *button; /* held down, and for that long in place of `target` */
	double position; /* smoothed */
	double weight; /* 0 shows the preset's value, 1 shows `position` */
};

/* `shown` is the value on screen, from which an untouched knob starts. */
void knob_set(struct knob *knob, const struct binding *binding, double shown, double travel);
void knob_step(struct knob *knob, const struct binding *binding, double shown, int steps);
void knob_press(struct knob *knob, const struct binding *binding, double shown, bool down);
/* With no glide. */
void knob_put(struct knob *knob, const struct param *param, double value);

void knob_advance(struct knob *knob, const struct param *param, int64_t elapsed);

/* What becomes of the preset's value, `base`. Neither clamped nor rounded. */
double knob_value(const struct knob *knob, const struct param *param, double base);
