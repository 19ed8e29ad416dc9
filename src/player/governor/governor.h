/*
 * Chooses the path and the power (gpu/quality.h) that each preset is loaded with, and how many
 * refreshes a frame is shown for, from how long frames take. It reads no clock, touches no GPU and
 * never allocates.
 *
 * Its model is that a frame of one preset takes
 *     slowness * (the last pass + that preset's cost * its power).
 * A preset that takes longer or shorter than it used to changes mostly the slowness, and so what
 * one preset shows of a throttled GPU applies to those that follow.
 *
 * Each path has its own costs. Presets on the compute path share one frame rate, and each on the
 * raster path has its own. The files in the folder `plan` turn the costs into sizes.
 */
#pragma once

#include "player/governor/costs.h"

void governor_init(struct governor *governor);

/* A GPU is about to be played on. Forgets all costs unless it is the one that they belong to. */
void governor_set_gpu(struct governor *governor, const char *gpu, double guessed_power,
	struct governor_display display);

/* The power to load the preset with. It stays the same until something has clearly changed. */
double governor_power(struct governor *governor, const struct governed *preset);

/* The pace to load a preset on the raster path with. */
struct pace governor_pace(struct governor *governor, const struct governed *preset);
/* The rate at which a fade is on time, for such a preset that plays with its power at `pace`. */
double governor_fade_rate(
	struct governor *governor, const struct governed *preset, struct pace pace);

/* Sets `stride` for a frame that is about to be drawn. Its times need not be known. */
void governor_begin_frame(struct governor *governor, const struct governor_frame *frame);
/* Call it when that frame is finished. It may change `stride`. */
void governor_observe(struct governor *governor, const struct governor_frame *frame);

/*
 * Whether the preset of the last frame is so far from its best size or rate, with `remaining` ns to
 * play, that it should be resized.
 */
bool governor_wants_resize(struct governor *governor, int64_t remaining);
/* That preset has been resized from one power to another. */
void governor_resize(struct governor *governor, double from, double to);
