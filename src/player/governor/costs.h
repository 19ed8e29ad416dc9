/* The governor's table of costs: what calibration puts into it, and what follows from it. */
#pragma once

#include "player/governor/plan/compute.h"
#include "player/governor/state.h"

/*
 * From a calibration: a step and a draw of the preset's system took `work` ns at its power, and the
 * step alone took `step`. Only the raster path needs `step`.
 */
void governor_calibrate(
	struct governor *governor, const struct governed *preset, double work, double step);
/* From a calibration: the last pass of this path took `work` ns for this many pixels. */
void governor_calibrate_last_pass(
	struct governor *governor, enum drawing drawing, double pixels, double work);
/*
 * The raster path is about to draw a detail of this many pixels. Forgets its calibration if that
 * was on a much smaller one, where the fixed work of a frame made each pixel seem dear.
 */
void governor_expect_detail(struct governor *governor, double pixels);
bool governor_is_calibrated(const struct governor *governor, const struct governed *preset);

/* What a preset would get on its path, by the costs so far. */
struct outlook {
	double power;
	double pixel_rate; /* the pixels of its sharpest picture that are drawn in a second */
};
struct outlook governor_outlook(struct governor *governor, const struct governed *preset);
/* Whether one preset is better on the raster path. It is not until its last pass is timed. */
bool governor_prefers_raster(
	struct governor *governor, const struct governed *compute, const struct governed *raster);

/* A step of a preset that is still hidden took `step` ns. This can raise a new preset's cost. */
void governor_preview(struct governor *governor, const struct governed *preset, double step);

/* The ns that a step and a draw should take at the preset's power; 0 if nothing was measured. */
double governor_expect(struct governor *governor, const struct governed *preset);

/* The rest is for the governor's own files. Costs leave out the slowness, and models include it. */

/* Finds or makes the record of the preset with this name. */
struct preset_cost *costs_record_of(struct governor *governor, const char *name);
/* The preset's own cost if that is known, or else its system's, or else a guess. */
double costs_cost_of(const struct governor *governor, const struct preset_cost *record,
	const struct governed *preset);
/* The ns of the last pass on one path. */
double costs_last_pass(const struct governor *governor, enum drawing drawing);
/* The preset's power, times how much more it costs in a frame of the present stride. */
double costs_load_of(const struct governor *governor, const struct governed *preset);

struct compute_model costs_compute_model(const struct governor *governor,
	const struct preset_cost *record, const struct governed *preset);
struct raster_model costs_raster_model(const struct governor *governor,
	const struct preset_cost *record, const struct governed *preset);
