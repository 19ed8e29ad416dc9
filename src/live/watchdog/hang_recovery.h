/*
 * Recovers from GPU hangs under systemd. It tells the hang watch which preset and display mode are
 * to blame if this run hangs, and at the next start adds that to the record in player/hangs.h, by
 * which they are reduced or skipped.
 */
#pragma once

#include "output/output.h"
#include "player/hangs.h"

/* Start from all zeros, with which the record is empty and nothing is watched. */
struct hang_recovery {
	struct hangs hangs; /* the record of earlier hangs */
	struct hang_watch *watch; /* NULL unless started */
	const struct output_info *output;
	int pixels; /* of the largest screen's mode */
	int frames; /* shown in that mode, counted only for the first few seconds */
};

/*
 * Reads what earlier runs left, and logs the measures that apply to `show`. It starts no thread, so
 * it may come before the output.
 */
void hang_recovery_load(struct hang_recovery *recovery, const struct show *show);

/* Starts the watch, before the first GPU work. Logs why and returns false on failure. */
bool hang_recovery_start(
	struct hang_recovery *recovery, sd_event *loop, const struct output_info *output);
/* Ends the watch. A hang that it has noted is kept only if the player has `failed`. */
void hang_recovery_stop(struct hang_recovery *recovery, bool failed);

enum gpu_activity {
	GPU_PREPARING, /* work before the first frame, which is allowed longer */
	GPU_LOADING, /* lengthy work between frames */
	GPU_DRAWING,
};

/* Says what to blame if the loop now falls silent. `preset` is NULL, for nothing, in a pause. */
void hang_recovery_note(
	struct hang_recovery *recovery, const struct preset *preset, enum gpu_activity activity);
/*
 * Call after each frame, and with NULL for each tick of a pause. Returns true if a measure has just
 * lapsed. Reloading the playlist then brings back the skipped preset or the larger mode.
 */
bool hang_recovery_tick(struct hang_recovery *recovery, const struct preset *preset);

/* One measure that is in force, described for the log and the status. */
struct hang_report {
	const char *preset; /* NULL if the measure is on the display mode */
	enum hang_response measure;
	char message[192];
};

/* Finds the next measure that applies to the show. Start `*index` from 0. */
bool hang_report_next(
	const struct hangs *hangs, const struct show *show, size_t *index, struct hang_report *report);
