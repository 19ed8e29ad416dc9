/* Counts, models and times the passes that run while it watches. Never for a live frame. */
#pragma once

#include "gpu/compute.h"
#include "gpu/timer.h"
#include "gpu/traffic.h"

#define PROFILE_PASSES_MAX 48

enum profile_mode {
	/* Waits for each pass, and times it. */
	PROFILE_TIME,
	/* Counts each pass and its traffic, and does not run it: what it would write is undefined. */
	PROFILE_COUNT,
};

/* All the runs of one program. */
struct profile_pass {
	GLuint program;
	const char *path, *defines; /* as long as the context */
	const char *stage;
	struct traffic_plan plan;
	int runs, timed_runs;
	double bytes, invocations; /* summed over `runs` */
	double ns; /* summed over `timed_runs` */
};

struct profile_totals {
	double bytes, dispatches, barriers;
};

struct profile {
	struct pass_watcher watcher;
	struct gpu *gpu;
	struct timer timer;
	bool by_timer; /* or else by the clock, which adds the driver's time */
	enum profile_mode mode;
	const char *stage; /* the caller's label for the passes that run next */
	struct profile_pass passes[PROFILE_PASSES_MAX], *current;
	int pass_count;
	struct profile_totals totals; /* of all that was counted; a draw is a dispatch */
	int64_t began;
	bool failed; /* a pass could not be modelled, and that was logged */
};

void profile_init(struct profile *profile, struct gpu *gpu);
void profile_finish(struct profile *profile);

void profile_start(struct profile *profile, enum profile_mode mode);
void profile_stop(void);
