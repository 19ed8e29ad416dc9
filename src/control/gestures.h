/* Private to the router: from a device's movements to gestures. */
#pragma once

#include "control/gesture.h"
#include "control/learner.h"

/* False if it amounts to none. `learner` says where the control last was. */
bool gesture_of(const struct learner *learner, const struct patch *patch,
	const struct movement *meanings, int count, bool is_mouse, struct gesture *gesture);
