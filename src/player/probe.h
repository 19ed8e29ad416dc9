/*
 * Keeps a live player from giving the GPU a job that is long enough to reset it. A preset's cost is
 * probed at a small size, and then at larger ones, before it is loaded. One that would be too slow
 * is reduced: it gets fewer agents than it asks for. Sizes are powers, as in gpu/quality.h.
 */
#pragma once

#include "config/limits.h"
#include "player/deck.h"

/* The longest that a step and a draw may take. A Raspberry Pi resets its GPU at 500 ms. */
#define PROBE_STEP_LIMIT (100 * NS_PER_MS)
#define PROBE_DRAW_LIMIT (200 * NS_PER_MS)
/* The first trial is no larger than POWER_MIN, and each is at most this many times the last. */
#define PROBE_GROWTH 4
#define PROBE_RECORDS_MAX 128
/* Set to "off" under an emulator or a debugger, where the times say nothing of the GPU. */
#define PROBE_VARIABLE "THRONG_PROBING"

struct loader;

/* What is known of one preset on this GPU. */
struct probe_record {
	char name[LIMIT_NAME + 1]; /* empty if the place is free */
	uint64_t fingerprint; /* of its values, since an edit may change its cost */
	double safe; /* it may be played at up to this power */
	double next; /* the power of the next trial */
	double watchable; /* the power that it would be reduced to; 0 while its trials are quick */
	double ceiling; /* the power that it is reduced to, or 0 */
	uint32_t agents, wanted; /* once it is reduced: how many it has, and would have had */
};

struct probes {
	struct probe_record records[PROBE_RECORDS_MAX];
	int oldest; /* the place that the next new record takes */
	int64_t last_frame; /* when probe_watch was last called */
	int64_t explained; /* ns between frames, at which the decks were last found quick enough */
};

enum probe_state {
	PROBE_BUSY,
	PROBE_DONE,
	PROBE_FAILED, /* the preset cannot be loaded; the log says why */
};

/* Runs one trial of the cue's preset, if it needs one. A trial waits for the GPU. */
enum probe_state probe_work(struct loader *loader, const struct cue *cue);

/*
 * For once between frames. Cost can grow as a preset plays, so when frames have become very slow
 * this times the loaded ones of `decks`. One that has outgrown the limits is reduced, and becomes
 * `outdated`; this then returns true.
 */
bool probe_watch(struct loader *loader, struct deck *decks, size_t count);

/* The power that the preset is reduced to, or 0. */
double probe_ceiling(const struct probes *probes, const struct preset *preset);
/* NULL unless the preset of this name was reduced when it was last loaded. */
const struct probe_record *probe_reduction(const struct probes *probes, const char *name);
/* Why and how far, in words that can follow its name. */
void probe_describe(const struct probe_record *record, char *text, size_t size);
