/* Turns a device's movements into gestures. Only the router uses it. */
#pragma once

#include "control/bindings/gesture.h"
#include "control/bindings/learner.h"

/* Returns false if the event is no gesture. `learner` knows each control's previous value. */
bool gesture_read(const struct learner *learner, const struct binding_table *table,
	const struct movement *meanings, int count, bool is_mouse, struct gesture *gesture);
