/*
 * A gesture: a press, a turn or a slide of any control, regardless of its binding. The aligner is
 * driven by gestures, so that any device can align a projector.
 */
#pragma once

#include "control/bindings/learner.h"

enum gesture_kind {
	GESTURE_KEY, /* a keyboard's key: `code` is evdev's, and `amount` is 1 for down or 0 for up */
	GESTURE_PRESS, /* any other button or pad, with the same `amount` */
	GESTURE_TURN, /* `amount` steps of a knob, a wheel or a fader, clockwise or up */
	GESTURE_SLIDE, /* a mouse has moved by `amount` counts along the axis `code`, 0 or 1 */
	GESTURE_LOST, /* releases may have been missed */
};

struct gesture {
	enum gesture_kind kind;
	int code;
	double amount;
};

/* Returns false if the event is no gesture. `learner` knows each control's previous value. */
bool gesture_read(const struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, bool is_mouse, struct gesture *gesture);
