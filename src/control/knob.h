/* What the controls are doing to one value. All zeros is a knob that is untouched. */
#pragma once

#include <stdint.h>

#include "param/param.h"

/* Positions run 0..1 along the parameter's own range and curve, where smoothing looks even. */
struct knob {
	bool turned, pressed;
	bool kept; /* it does not relax */
	bool relaxing; /* slowly */
	double turned_to, pressed_to; /* values; a button counts for as long as it is down */
	double position; /* smoothed */
	int64_t still; /* ns since it was last turned */
	double weight; /* 0 shows the preset's value, 1 shows `position` */
};

/* `shown` is the value on screen, from which an untouched knob starts. */
void knob_move(struct knob *knob, const struct param *param, double shown, double value);
void knob_press(
	struct knob *knob, const struct param *param, double shown, double value, bool down);
/* With no glide. */
void knob_put(struct knob *knob, const struct param *param, double value);
/* Lets go, to glide back to the preset's value. */
void knob_release(struct knob *knob, bool slowly);
/* Counts how long the knob is left alone. At `limit` ns, releases it slowly and returns true. */
bool knob_expire(struct knob *knob, int64_t elapsed, int64_t limit);

void knob_advance(struct knob *knob, const struct param *param, int64_t elapsed);

/* What becomes of the preset's value, `base`. Neither clamped nor rounded. */
double knob_value(const struct knob *knob, const struct param *param, double base);
/* The same once any glide is over, and with no button down. */
double knob_goal(const struct knob *knob, double base);
/* The value of the button that is down, or else `goal`. */
double knob_held_value(const struct knob *knob, double goal);
