/*
 * Works out a preset's path, agent count, picture size and frame rate from a GPU's power
 * (gpu/quality.h). These rules measure nothing, so they give the same answers on every machine.
 */
#pragma once

#include <stdint.h>

#include "gpu/quality.h"
#include "sim/impl.h"
#include "sim/system.h"

/* From this power up, a preset on the raster path plays at the full rate and gives nothing up. */
#define SCALE_ROOMY_POWER 4.0
/* This many agents stay on the compute path, where each is far cheaper to draw than a sprite. */
#define SCALE_RASTER_AGENTS_MAX 2e6

/* The budget of a preset with these values, on the raster path or on the compute path. */
struct budget scale_budget(const struct system *system, const double *values, bool raster);
/* The frames a second that a raster budget's amounts are meant for. */
double scale_budget_rate(struct budget budget);

/* Returns how many of a screen's `pixels` a picture gets at `power`. */
double scale_picture_pixels(struct budget budget, double power, double pixels);
/* The same for the raster path's detail. */
double scale_detail_pixels(double power, double pixels);
/* These shrink a picture or a detail, in its own proportions, to that many pixels. */
void scale_picture(struct budget budget, double power, int *width, int *height);
void scale_detail(double power, int *width, int *height);

/* Returns the count for `agents = "auto"` in a picture of this size. */
uint32_t scale_agents(struct budget budget, double power, int width, int height);

/* Returns the least power that affords this many agents and pixels. */
double scale_power(struct budget budget, double agents, double pixels);
/* Returns the power above which neither the count nor the picture grows on this screen. */
double scale_saturated(struct budget budget, int width, int height);

/* Whether the system has a raster path, and the preset has few enough agents for it at `power`. */
bool scale_suits_raster(const struct system *system, const double *values, double power);
/* Whether it suits the raster path, and the compute path cannot afford this screen's size. */
bool scale_needs_raster(
	const struct system *system, const double *values, double power, int width, int height);
/* The pace of a preset with this raster budget, on a screen of this size. */
struct pace scale_pace(struct budget budget, double power, int width, int height);
