#define LOG_MODULE "profile"
#include "gpu/profile.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "gpu/program.h"

/* Every screen and target has 8-bit channels. */
#define TARGET_PIXEL_BYTES 4

/* Software runs a dispatch outside its query, and a tiled GPU's query spans whole jobs. */
static bool timers_tell_passes_apart(const struct gpu *gpu) {
	static const char *const unfit[] = {"llvmpipe", "softpipe", "V3D", "Mali"};
	for (size_t i = 0; i < COUNT_OF(unfit); i++) {
		if (strstr(gpu->renderer, unfit[i])) {
			return false;
		}
	}
	return gpu->caps.timers;
}

static struct profile_pass *find_pass(struct profile *profile, GLuint program) {
	for (int i = 0; i < profile->pass_count; i++) {
		if (profile->passes[i].program == program) {
			return &profile->passes[i];
		}
	}
	const struct compile_job *job = program_describe(profile->gpu, program);
	const struct shader_options *options = job ? &job->options : NULL;
	const char *path = job ? job->pass->path : NULL;
	if (!path || profile->pass_count == PROFILE_PASSES_MAX) {
		if (!profile->failed) {
			log_error("cannot keep count of %s", path ? path : "an unknown program");
		}
		profile->failed = true;
		return NULL;
	}
	struct profile_pass *pass = &profile->passes[profile->pass_count++];
	*pass = (struct profile_pass){program, path, options->defines, .stage = profile->stage};
	profile->failed |= !traffic_plan_init(&pass->plan, program, path, options);
	return pass;
}

static bool begin(struct pass_watcher *watcher, GLuint program, double invocations, bool draws) {
	struct profile *profile = (struct profile *)watcher;
	struct profile_pass *pass = profile->current = find_pass(profile, program);
	if (profile->mode == PROFILE_TIME) {
		glFinish();
		if (profile->by_timer) {
			timer_begin(&profile->timer);
		}
		profile->began = clock_now();
		return true;
	}
	if (pass) {
		double bytes = traffic_bytes(&pass->plan, invocations);
		bytes += draws ? TARGET_PIXEL_BYTES * invocations : 0;
		pass->runs++;
		pass->bytes += bytes;
		pass->invocations += invocations;
		profile->totals.bytes += bytes;
		profile->totals.dispatches++;
	}
	return false;
}

static void end(struct pass_watcher *watcher) {
	struct profile *profile = (struct profile *)watcher;
	if (profile->by_timer) {
		timer_end(&profile->timer);
	}
	glFinish();
	int64_t ns = clock_now() - profile->began;
	while (profile->timer.pending && clock_now() - profile->began < ns + NS_PER_SECOND) {
		int64_t measured = timer_collect(&profile->timer);
		ns = measured > 0 && measured < ns ? measured : ns;
	}
	profile->by_timer = profile->by_timer && !profile->timer.pending;
	if (profile->current) {
		profile->current->timed_runs++;
		profile->current->ns += (double)ns;
	}
}

static void barrier(struct pass_watcher *watcher) {
	struct profile *profile = (struct profile *)watcher;
	profile->totals.barriers += profile->mode == PROFILE_COUNT;
}

void profile_init(struct profile *profile, struct gpu *gpu) {
	*profile = (struct profile){
		.watcher = {begin, end, barrier},
		.gpu = gpu,
		.by_timer = timers_tell_passes_apart(gpu),
	};
	timer_init(&profile->timer, gpu);
}

void profile_finish(struct profile *profile) {
	timer_finish(&profile->timer);
}

void profile_start(struct profile *profile, enum profile_mode mode) {
	profile->mode = mode;
	compute_watch(&profile->watcher);
}

void profile_stop(void) {
	compute_watch(NULL);
}
