/* Private to the router: from a device's movements to gestures. */
#pragma once

#include "control/bindings/gesture.h"
#include "control/bindings/learner.h"

/* False if it amounts to none. `learner` says where the control last was. */
bool gesture_read(const struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, bool is_mouse, struct gesture *gesture);
