/* Works out a preset's agent count and picture size from a GPU's power (gpu/quality.h). */
#pragma once

#include <stdint.h>

#include "sim/impl.h"
#include "sim/system.h"

/* The budget of a preset with these values, on the raster path or on the compute path. */
struct budget scale_budget(const struct system *system, const double *values, bool raster);

/* Shrinks a picture, in its own proportions, to what `power` affords. */
void scale_picture(struct budget budget, double power, int *width, int *height);

/* Returns the count for `agents = "auto"` in a picture of this size. */
uint32_t scale_agents(struct budget budget, double power, int width, int height);

/* Returns the least power that affords this many agents and pixels. */
double scale_power(const struct system *system, const double *values, double agents, double pixels);

/* Returns the power above which neither the count nor the picture grows on this screen. */
double scale_saturated(const struct system *system, const double *values, int width, int height);
