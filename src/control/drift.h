/* A preset's slow walk through its `drift` ranges. */
#pragma once

#include "schedule/sequencer.h"

/* One parameter of `cue` at `age` ns: the written value at 0, and smooth from there on. */
double drift_value(const struct cue *cue, int index, int64_t age);
