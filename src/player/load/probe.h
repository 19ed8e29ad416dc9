/*
 * Keeps a live player from giving the GPU a job that is long enough to reset it. A preset's cost is
 * probed at a small size, and then at larger ones, before it is loaded. One that would be too slow
 * is reduced: it gets fewer agents than it asks for. Sizes are powers, as in gpu/quality.h.
 */
#pragma once

#include "player/load/sizing.h"

/* The longest that a step and a draw may take. A Raspberry Pi resets its GPU at 500 ms. */
#define PROBE_STEP_LIMIT (100 * NS_PER_MS)
#define PROBE_DRAW_LIMIT (200 * NS_PER_MS)
/* The first trial is no larger than POWER_MIN, and each is at most this many times the last. */
#define PROBE_GROWTH 4
/* Set to "off" under an emulator or a debugger, where the times say nothing of the GPU. */
#define PROBE_VARIABLE "THRONG_PROBING"

/* How far a piece of work has come that is done a little between each two frames. */
enum load_state {
	LOAD_BUSY,
	LOAD_READY,
	LOAD_FAILED, /* the preset cannot be loaded; the log says why */
};

/*
 * Runs one trial of the cue's preset, if it needs one. A trial waits for the GPU. `drawing` is as
 * for sizing_config.
 */
enum load_state probe_work(struct sizing *sizing, const struct cue *cue, enum drawing drawing);

/* Start from all zeros. */
struct probe_watch {
	int64_t last_frame; /* when probe_watch was last called */
	int64_t checked_gap; /* the ns between frames at which the decks were last found quick enough */
};

/*
 * Call it once between frames. Cost can grow as a preset plays, so when frames have become very
 * slow this times those of `decks` that are loaded. A deck that has outgrown the limits is reduced
 * and needs a restart, and then this returns true.
 */
bool probe_watch(
	struct probe_watch *watch, struct sizing *sizing, struct deck *decks, size_t count);
