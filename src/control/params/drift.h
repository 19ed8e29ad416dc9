/* A preset's slow random walk through its `drift` ranges. */
#pragma once

#include "schedule/cue.h"

/*
 * The parameter at `index` in one layer of `cue`, when the cue is `age` ns old. At age 0 it has its
 * written value, and it moves smoothly from there. Each layer takes a path of its own.
 */
double drift_value(const struct cue *cue, int layer, int index, int64_t age);
