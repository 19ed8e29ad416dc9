/* Which layers of a preset a parameter target applies to. Knobs and modulators share this rule. */
#pragma once

#include "show/target.h"

/* Whether `target` is a parameter of the layer at index `layer`, from 0, which runs `system`. */
static inline bool target_moves_layer(
	const struct target_ref *target, const struct system *system, int layer) {
	return target->kind == TARGET_PARAM && (!target->system || target->system == system) &&
		(target->layer == 0 || target->layer == layer + 1);
}
