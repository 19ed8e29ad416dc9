/* What a hand has done to any control, whatever it is bound to. */
#pragma once

enum gesture_kind {
	GESTURE_KEY, /* of a keyboard: `code` is evdev's, and `amount` 1 for down or 0 for up */
	GESTURE_PRESS, /* of any other button or pad, likewise */
	GESTURE_TURN, /* `amount` steps of a knob, a wheel or a fader, clockwise or up */
	GESTURE_SLIDE, /* of a mouse: `amount` counts along the axis `code`, 0 or 1 */
	GESTURE_LOST, /* releases may have been missed */
};

struct gesture {
	enum gesture_kind kind;
	int code;
	double amount;
};
