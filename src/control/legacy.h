/* The calls that control/apply.h, control/state.h and control/values.h replace. */
#pragma once

#include "control/apply.h"
#include "control/state.h"
#include "control/values.h"

static inline bool control_get(
	const struct control *control, const struct target_ref *target, double *value) {
	*value = control_target_state(control, target).goal;
	return control_target_state(control, target).has_value;
}
#define control_set(control, ref, to) \
	control_apply(control, (struct command){COMMAND_SET, *(ref), .value = to})
#define control_fire(control, ref) \
	control_apply(control, (struct command){COMMAND_FIRE, .target = *(ref)})
#define control_values(control, cue, age, values) control_layer_values(control, cue, 0, age, values)
