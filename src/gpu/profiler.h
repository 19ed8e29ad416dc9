/*
 * Counts or times every pass that runs between profiler_start and profiler_stop. It waits for the
 * GPU, or skips the passes, so it is for benchmarks and never for a live frame.
 */
#pragma once

#include "gpu/compute.h"
#include "gpu/timer.h"

#define PROFILER_PASSES_MAX 48

enum profiler_mode {
	/* Waits for each pass, and times it. */
	PROFILER_TIME,
	/* Counts each pass and its memory traffic without running it, so its output is undefined. */
	PROFILER_COUNT,
};

/* The sums over all the runs of one program. */
struct profiler_pass {
	GLuint program;
	const char *path, *defines; /* these last as long as the context */
	const char *stage; /* the profiler's `stage` at the program's first run */
	int runs, timed_runs;
	double bytes, invocations; /* summed over `runs` */
	double ns; /* summed over `timed_runs` */
};

/* The sums over all the passes that were counted. A draw counts as a dispatch. */
struct profiler_totals {
	double bytes, dispatches, barriers;
};

struct profiler {
	struct pass_watcher watcher;
	struct gpu *gpu;
	struct timer timer;
	bool by_timer; /* if not, passes are timed by the CPU's clock, which adds the driver's time */
	enum profiler_mode mode;
	const char *stage; /* the caller's label for the passes that run next */
	struct profiler_pass passes[PROFILER_PASSES_MAX], *current;
	int pass_count;
	struct profiler_totals totals;
	int64_t began; /* when the current pass started */
	bool failed; /* a pass could not be recorded, and the reason was logged */
};

void profiler_init(struct profiler *profiler, struct gpu *gpu);
void profiler_finish(struct profiler *profiler);

/* Only one profiler can run at a time. Its sums carry on from any earlier run. */
void profiler_start(struct profiler *profiler, enum profiler_mode mode);
void profiler_stop(void);
