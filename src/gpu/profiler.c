/* Watches the passes that gpu/compute.h runs, and adds up their runs, traffic and times. */
#define LOG_MODULE "profile"
#include "gpu/profiler.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "gpu/program.h"
#include "gpu/traffic.h"

/* Every screen and render target has four 8-bit channels. */
#define TARGET_PIXEL_BYTES 4

/*
 * A timer query cannot time one pass in a software renderer, which runs a dispatch outside the
 * query, nor on a tiled GPU, where the query spans whole jobs.
 */
static bool timers_tell_passes_apart(const struct gpu *gpu) {
	static const char *const renderers[] = {"llvmpipe", "softpipe", "V3D", "Mali"};
	for (size_t i = 0; i < COUNT_OF(renderers); i++) {
		if (strstr(gpu->renderer, renderers[i])) {
			return false;
		}
	}
	return gpu->caps.timers;
}

/* Returns the entry for a program, which is added at its first run. Logs why if it is NULL. */
static struct profiler_pass *find_pass(struct profiler *profiler, GLuint program) {
	for (int i = 0; i < profiler->pass_count; i++) {
		if (profiler->passes[i].program == program) {
			return &profiler->passes[i];
		}
	}
	const struct compile_job *job = program_describe(profiler->gpu, program);
	if (!job || profiler->pass_count == PROFILER_PASSES_MAX) {
		if (!profiler->failed) {
			log_error("cannot keep count of %s", job ? job->pass->path : "an unknown program");
		}
		profiler->failed = true;
		return NULL;
	}
	struct profiler_pass *pass = &profiler->passes[profiler->pass_count++];
	*pass = (struct profiler_pass){
		program, job->pass->path, job->options.defines, .stage = profiler->stage};
	return pass;
}

static bool begin_pass(
	struct pass_watcher *watcher, GLuint program, double invocations, bool draws) {
	struct profiler *profiler = (struct profiler *)watcher;
	struct profiler_pass *pass = profiler->current = find_pass(profiler, program);
	if (profiler->mode == PROFILER_TIME) {
		glFinish();
		if (profiler->by_timer) {
			timer_begin(&profiler->timer);
		}
		profiler->began = clock_now();
		return true;
	}
	if (pass) {
		double bytes =
			traffic_bytes(program_describe(profiler->gpu, program)->pass, program, invocations);
		bytes += draws ? TARGET_PIXEL_BYTES * invocations : 0;
		pass->runs++;
		pass->bytes += bytes;
		pass->invocations += invocations;
		profiler->totals.bytes += bytes;
		profiler->totals.dispatches++;
	}
	return false;
}

static void end_pass(struct pass_watcher *watcher) {
	struct profiler *profiler = (struct profiler *)watcher;
	if (profiler->by_timer) {
		timer_end(&profiler->timer);
	}
	glFinish();
	int64_t ns = clock_now() - profiler->began;
	/* If the query has no result within a second, the clock is used from then on. */
	while (profiler->timer.pending && clock_now() - profiler->began < ns + NS_PER_SECOND) {
		int64_t measured = timer_collect(&profiler->timer);
		ns = measured > 0 && measured < ns ? measured : ns;
	}
	profiler->by_timer = profiler->by_timer && !profiler->timer.pending;
	if (profiler->current) {
		profiler->current->timed_runs++;
		profiler->current->ns += (double)ns;
	}
}

static void count_barrier(struct pass_watcher *watcher) {
	struct profiler *profiler = (struct profiler *)watcher;
	profiler->totals.barriers += profiler->mode == PROFILER_COUNT;
}

void profiler_init(struct profiler *profiler, struct gpu *gpu) {
	*profiler = (struct profiler){
		.watcher = {begin_pass, end_pass, count_barrier},
		.gpu = gpu,
		.by_timer = timers_tell_passes_apart(gpu),
	};
	timer_init(&profiler->timer, gpu);
}

void profiler_finish(struct profiler *profiler) {
	timer_finish(&profiler->timer);
}

void profiler_start(struct profiler *profiler, enum profiler_mode mode) {
	profiler->mode = mode;
	compute_watch(&profiler->watcher);
}

void profiler_stop(void) {
	compute_watch(NULL);
}
