/* Models a crossfade of two presets on the compute path, and finds the size that fits. */
#include "player/governor/plan/compute.h"

#include "gpu/quality.h"
#include "player/governor/plan/limits.h"
#include "player/governor/plan/stride.h"

/* A rate is also out of reach if it affords under this share of the next slower rate's power. */
#define SLOWER_RATE_SHARE 0.25

/* A longer frame has more steps but is still drawn once, and steps are about half the work. */
double compute_stride_cost(int64_t period, int stride) {
	return sqrt(fmax(1, (double)period * stride * 60 / NS_PER_SECOND));
}

double compute_frame_work(const struct compute_model *model, double power, int stride) {
	return model->last_pass + model->cost * power * compute_stride_cost(model->period, stride);
}

/* The power at which two such presets fit a frame. It may be 0 or less. */
static double affordable(const struct compute_model *model, int stride) {
	double room = FADE_SHARE * (double)model->period * stride - FADE_LAST_PASS * model->last_pass;
	return room / (2 * model->cost * compute_stride_cost(model->period, stride));
}

bool compute_within_reach(const struct compute_model *model, int stride, double margin) {
	double slower = fmin(affordable(model, stride + 1), model->saturated);
	double needed = fmax(fmin(POWER_FLOOR, model->saturated), SLOWER_RATE_SHARE * slower);
	return stride >= stride_max(model->period) || affordable(model, stride) >= margin * needed;
}

int compute_reachable_stride(const struct compute_model *model, int stride) {
	while (!compute_within_reach(model, stride, 1)) {
		stride++;
	}
	return stride;
}

double compute_best_power(const struct compute_model *model, int stride) {
	double least = LEAST_BESIDE_LAST_PASS * model->last_pass / model->cost;
	double power = affordable(model, stride);
	power = stride < stride_max(model->period) ? power : fmax(power, least);
	return fmin(clamp(power, POWER_MIN, POWER_MAX), model->saturated);
}
