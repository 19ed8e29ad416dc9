/* Scales a system's budget by a power, within the system's limits and the screen's size. */
#include "sim/scale.h"

#include "base/maths.h"
#include "lib/constants.h"

/* A picture with nearly all of the screen's pixels gets them all, and so is not resampled. */
#define NEARLY_WHOLE 0.9
/* The detail's pixels at a power of 1, which cover 1920x1080 and nearly cover 1920x1200. */
#define DETAIL_PIXELS 2.1e6
/* The detail keeps that size down to this power, so that a slow GPU loses agents first. */
#define DETAIL_KEPT_POWER 0.25
/* A screen is drawn at the full rate only with this much power for each DETAIL_PIXELS. */
#define ROOMY_POWER_PER_SCREEN 2.4
/* A stated number of agents stays on the compute path from this many times the budget's. */
#define RASTER_BUDGETS_MAX 16

struct budget scale_budget(const struct system *system, const double *values, bool raster) {
	return raster ? system->impl->raster->budget(values) : system->impl->budget(values);
}

double scale_budget_rate(struct budget budget) {
	return budget.half_rate ? SIM_RATE / 2.0 : SIM_RATE;
}

static double whole_if_nearly(double afforded, double pixels) {
	return afforded / pixels < NEARLY_WHOLE ? afforded : pixels;
}

double scale_picture_pixels(struct budget budget, double power, double pixels) {
	return whole_if_nearly(budget.pixels * power, pixels);
}

double scale_detail_pixels(double power, double pixels) {
	return whole_if_nearly(DETAIL_PIXELS * fmax(power, fmin(1, power / DETAIL_KEPT_POWER)), pixels);
}

static void shrink(double pixels, int *width, int *height) {
	double share = pixels / ((double)*width * *height);
	*width = scale_side(*width, sqrt(share));
	*height = scale_side(*height, sqrt(share));
}

void scale_picture(struct budget budget, double power, int *width, int *height) {
	shrink(scale_picture_pixels(budget, power, (double)*width * *height), width, height);
}

void scale_detail(double power, int *width, int *height) {
	shrink(scale_detail_pixels(power, (double)*width * *height), width, height);
}

static double most_agents(struct budget budget, int width, int height) {
	double filled = budget.density_max * width * height;
	return filled > 0 ? fmin(filled, budget.agents_max) : budget.agents_max;
}

uint32_t scale_agents(struct budget budget, double power, int width, int height) {
	return (uint32_t)clamp(budget.agents * power, 1, most_agents(budget, width, height));
}

double scale_power(struct budget budget, double agents, double pixels) {
	return fmax(agents / budget.agents, pixels / budget.pixels);
}

double scale_saturated(struct budget budget, int width, int height) {
	return scale_power(budget, most_agents(budget, width, height), (double)width * height);
}

bool scale_suits_raster(const struct system *system, const double *values, double power) {
	if (!system->impl->raster) {
		return false;
	}
	struct budget budget = scale_budget(system, values, true);
	double stated = values[COMMON_agents];
	double agents = stated > 0 ? stated : fmin(budget.agents * power, budget.agents_max);
	return agents < fmin(SCALE_RASTER_AGENTS_MAX, RASTER_BUDGETS_MAX * budget.agents * power);
}

bool scale_needs_raster(
	const struct system *system, const double *values, double power, int width, int height) {
	double pixels = (double)width * height;
	return scale_picture_pixels(scale_budget(system, values, false), power, pixels) < pixels &&
		scale_suits_raster(system, values, power);
}

struct pace scale_pace(struct budget budget, double power, int width, int height) {
	double screens = (double)width * height / DETAIL_PIXELS;
	if (power >= fmax(SCALE_ROOMY_POWER, ROOMY_POWER_PER_SCREEN * screens)) {
		return PACE_FULL;
	}
	double rate = scale_budget_rate(budget);
	return (struct pace){.rate = rate, .fade_rate = rate, .shares_effort = true};
}
