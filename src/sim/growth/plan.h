/* Sizes a plant to its node count: more nodes give more twigs and finer edges, not more height. */
#pragma once

#include "sim/growth/types.h"

/* The plan that makes good use of `nodes`, for a preset with these parameter values. */
struct growth_plan growth_plan(const double *values, uint32_t nodes);

/*
 * The limits with which a plant that follows `plan` grows to no more than `nodes`: it keeps its
 * height, and has fewer twigs. A count at or above the plan's own limits nothing.
 */
struct growth_limits growth_limits(const double *values, struct growth_plan plan, uint32_t nodes);
