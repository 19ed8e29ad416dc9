/*
 * Runs the quality governor (player/governor/governor.h) on live frames. It feeds the governor each
 * frame's times, applies its choice of frame rate to the output, and saves what it learns for the
 * next run.
 */
#pragma once

#include "live/storage/file_writer.h"
#include "output/output.h"
#include "player/player.h"

/* The player is given `governor`. Only auto_quality.c changes the rest. */
struct auto_quality {
	struct output *output;
	struct file_writer *file_writer;
	struct governor governor;
	struct governor_frame frame; /* the frame under way; its `work` is filled in at its end */
	int stride; /* the refreshes that this frame is shown for */
	int64_t next_save; /* on the governor's clock */
};

/* With `use_saved`, the governor starts from the costs that earlier runs saved. */
void auto_quality_init(struct auto_quality *quality, struct output *output,
	struct file_writer *file_writer, bool use_saved);

/* Call when the output has a GPU, before the player is attached to it. */
void auto_quality_attach(struct auto_quality *quality);
/* Call after the player has advanced by `elapsed` ns and composed the frame. */
void auto_quality_begin_frame(
	struct auto_quality *quality, const struct player *player, int64_t elapsed);
/* Call when the GPU has finished that frame, which took `work` ns. */
void auto_quality_end_frame(struct auto_quality *quality, int64_t work);
/* Call when the show is replaced, since the frame under way names a preset that may be freed. */
void auto_quality_forget_preset(struct auto_quality *quality);

/* Saves the governor's costs now. They are also saved hourly. Safe if `quality` is all zeros. */
void auto_quality_save(struct auto_quality *quality);

/* The frames a second that the governor has chosen. */
double auto_quality_frame_rate(const struct governor *governor);
