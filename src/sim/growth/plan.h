/* Sizes a plant to its node count: more nodes give more twigs and finer edges, not more height. */
#pragma once

#include "sim/growth/types.h"

/* The plan that makes good use of `nodes`, for a preset with these parameter values. */
struct growth_plan growth_plan(const double *values, uint32_t nodes);
