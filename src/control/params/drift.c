/* Computes a drifting value from the cue's seed and age alone, so that it needs no state. */
#include "control/params/drift.h"

#include "base/clock.h"
#include "base/maths.h"

double drift_value(const struct cue *cue, int layer, int index, int64_t age) {
	const struct preset *preset = preset_layer(cue->entry->preset, layer).preset;
	const struct drift *drift = &preset->drift[index];
	if (!drift->enabled || age <= 0) {
		return preset->values[index];
	}
	const struct param *param = &preset->system->params[index];
	uint64_t seed = random_bits(cue->seed, (uint64_t)layer * PARAM_MAX + (uint64_t)index);
	double time = ns_to_seconds(age) / preset->values[COMMON_drift_time];
	/* The curve rests at each whole position. Staggered, the parameters never all rest at once. */
	double position = random_curve(seed, time + random_unit(~seed, 0));
	double wandering = param_between(param, drift->from, drift->to, position);
	return param_between(param, preset->values[index], wandering, ease(time));
}
