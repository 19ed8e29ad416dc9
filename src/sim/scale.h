/* From a GPU's power (gpu/quality.h) to a preset's agent count and picture size. No GL here. */
#pragma once

#include <stdint.h>

#include "sim/system.h"

/* What one preset takes. Both amounts grow in step with the power, up to their limits. */
struct budget {
	double agents, pixels; /* at a power of 1 */
	double agents_max; /* beyond which the preset gains nothing */
	double density_max; /* the same, for each pixel; 0 for no such limit */
};

/* Shrinks a picture, in its own proportions, to what `power` affords. */
void scale_picture(
	const struct system *system, const double *values, double power, int *width, int *height);

/* The count for `agents = "auto"` in a picture of this size. */
uint32_t scale_agents(
	const struct system *system, const double *values, double power, int width, int height);

/* The least power that affords so many agents and pixels. */
double scale_power(const struct system *system, const double *values, double agents, double pixels);

/* What a preset comes to, with its own number of agents if it states one. */
struct scale_size {
	uint32_t agents;
	double pixels;
	double power; /* as scale_power */
};

/* At `power`, on a screen of this size. */
struct scale_size scale_size(
	const struct system *system, const double *values, double power, int width, int height);

/* The power beyond which neither would grow, on a screen of this size. */
double scale_saturated(const struct system *system, const double *values, int width, int height);
