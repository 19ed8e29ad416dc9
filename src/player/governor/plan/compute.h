/*
 * Works out the power that a preset on the compute path can have at a frame rate, from what the
 * governor has measured. A preset is sized so that two such can crossfade. This keeps no state.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* One preset on one GPU and display. Times are in ns, on the GPU as it is now. */
struct compute_model {
	double saturated; /* more power than this changes nothing */
	double cost; /* of a step and a draw, for each unit of power */
	double last_pass;
	int64_t period; /* of the display */
};

/* How many times more a preset costs in a frame of this stride than in one of a single step. */
double compute_stride_cost(int64_t period, int stride);
/* The ns that a frame takes while the preset plays alone. */
double compute_frame_work(const struct compute_model *model, double power, int stride);

/* Whether this stride affords `margin` times the power that makes it worth holding. */
bool compute_within_reach(const struct compute_model *model, int stride, double margin);
/* The shortest stride, from `stride` up, that is within reach. */
int compute_reachable_stride(const struct compute_model *model, int stride);
/* The best power at this stride. */
double compute_best_power(const struct compute_model *model, int stride);
