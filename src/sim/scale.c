/* Scales a system's budget by a power, within the system's limits and the screen's size. */
#include "sim/scale.h"

#include "base/maths.h"

/* A picture with nearly all of the screen's pixels gets them all, and so is not resampled. */
#define NEARLY_WHOLE 0.9

struct budget scale_budget(const struct system *system, const double *values, bool raster) {
	return raster ? system->impl->raster->budget(values) : system->impl->budget(values);
}

void scale_picture(struct budget budget, double power, int *width, int *height) {
	double share = budget.pixels * power / ((double)*width * *height);
	if (share < NEARLY_WHOLE) {
		*width = scale_side(*width, sqrt(share));
		*height = scale_side(*height, sqrt(share));
	}
}

static double most_agents(struct budget budget, int width, int height) {
	double filled = budget.density_max * width * height;
	return filled > 0 ? fmin(filled, budget.agents_max) : budget.agents_max;
}

uint32_t scale_agents(struct budget budget, double power, int width, int height) {
	return (uint32_t)clamp(budget.agents * power, 1, most_agents(budget, width, height));
}

double scale_power(
	const struct system *system, const double *values, double agents, double pixels) {
	struct budget budget = system->impl->budget(values);
	return fmax(agents / budget.agents, pixels / budget.pixels);
}

double scale_saturated(const struct system *system, const double *values, int width, int height) {
	double agents = most_agents(system->impl->budget(values), width, height);
	return scale_power(system, values, agents, (double)width * height);
}
