#include "offline/bench/report.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

#define MB 1e6

/*
 * The peak resident memory of this process, or 0 if it is unknown. getrusage is no use, because its
 * figure starts from that of the parent process.
 */
static size_t peak_memory(void) {
	static const char key[] = "VmHWM:";
	FILE *status = fopen("/proc/self/status", "re");
	if (!status) {
		return 0;
	}
	size_t kib = 0;
	char line[256];
	while (!kib && fgets(line, sizeof(line), status)) {
		kib = strncmp(line, key, strlen(key)) == 0 ? strtoul(line + strlen(key), NULL, 10) : 0;
	}
	fclose(status);
	return kib * 1024;
}

/* A pass's share of a mean frame. */
struct share {
	char name[64];
	double runs, bytes, invocations;
	double ms; /* NaN if it did not run in the timed frames */
};

static struct share share_of(const struct profiler_pass *pass) {
	struct share share = {
		.runs = (double)pass->runs / DECK_PROFILE_FRAMES,
		.bytes = pass->bytes / DECK_PROFILE_FRAMES,
		.invocations = pass->invocations / DECK_PROFILE_FRAMES,
	};
	share.ms = pass->timed_runs ? share.runs * pass->ns / pass->timed_runs / NS_PER_MS : NAN;
	snprintf(share.name, sizeof(share.name), "%.*s", (int)strcspn(pass->path, "."), pass->path);
	return share;
}

static json_int_t whole(double number) {
	return llround(number);
}

static json_t *passes_json(const struct profiler *profile) {
	json_t *passes = json_array();
	for (int i = 0; i < profile->pass_count; i++) {
		const struct profiler_pass *pass = &profile->passes[i];
		struct share share = share_of(pass);
		json_array_append_new(passes,
			json_pack("{ss ss ss sf so sI sI}", "name", share.name, "variant",
				pass->defines + strspn(pass->defines, " "), "stage", pass->stage, "dispatches",
				share.runs, "ms", isnan(share.ms) ? json_null() : json_real(share.ms),
				"traffic_bytes", whole(share.bytes), "invocations", whole(share.invocations)));
	}
	return passes;
}

static json_t *model_json(const struct deck_profile *deck_profile) {
	return json_pack("{si si sI sI sI sI sI sf sf sI ss so}", "canvas_width",
		deck_mix_input(deck_profile->deck).width, "canvas_height",
		deck_mix_input(deck_profile->deck).height, "traffic_bytes",
		whole(deck_profile->frame.bytes), "step_traffic_bytes", whole(deck_profile->step.bytes),
		"deck_traffic_bytes", whole(deck_profile->step.bytes + deck_profile->draw.bytes),
		"fade_traffic_bytes", whole(deck_profile->fade.bytes), "peak_traffic_bytes",
		whole(deck_profile->peak_bytes), "dispatches", deck_profile->frame.dispatches, "barriers",
		deck_profile->frame.barriers, "peak_memory_bytes", (json_int_t)peak_memory(), "pass_timing",
		deck_profile->profiler.by_timer ? "timer" : "finish", "passes",
		passes_json(&deck_profile->profiler));
}

static int compare_doubles(const void *a, const void *b) {
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_quantile(double *values, int count, double share) {
	qsort(values, count, sizeof(double), compare_doubles);
	return values[(int)ceil(share * count) - 1];
}

bool bench_print_object(json_t *object) {
	bool printed = object && json_dumpf(object, stdout, JSON_REAL_PRECISION(5)) == 0;
	json_decref(object);
	putchar('\n');
	return printed && fflush(stdout) == 0;
}

bool bench_print_json(const struct bench_result *result) {
	const struct deck_profile *deck_profile = result->deck_profile;
	const struct bench_timings *ms = &result->ms;
	json_t *object = json_pack("{ss ss sI si si sf sf sf sf sf sf sI}", "renderer",
		deck_profile->profiler.gpu->renderer, "preset", result->preset, "agents",
		(json_int_t)deck_agents(deck_profile->deck), "width", result->width, "height",
		result->height, "step_ms", ms->step, "draw_ms", ms->draw, "present_ms", ms->present,
		"frame_ms", ms->frame, "frame_p99_ms", ms->frame_p99, "frame_max_ms", ms->frame_max,
		"gpu_bytes", (json_int_t)result->gpu_bytes);
	if (json_object_update_new(object, model_json(deck_profile)) != 0) {
		json_decref(object);
		return false;
	}
	return bench_print_object(object);
}

void bench_print_heading(void) {
	printf("%-16s %11s %8s %8s %8s %8s %8s %7s %9s %8s %8s\n", "preset", "agents", "step", "draw",
		"present", "frame", "p99", "MB", "canvas", "MB/frame", "barriers");
}

void bench_print_row(const struct bench_result *result) {
	const struct deck_profile *deck_profile = result->deck_profile;
	const struct bench_timings *ms = &result->ms;
	char canvas[32];
	snprintf(canvas, sizeof(canvas), "%dx%d", deck_mix_input(deck_profile->deck).width,
		deck_mix_input(deck_profile->deck).height);
	printf("%-16s %11u %8.3f %8.3f %8.3f %8.3f %8.3f %7.0f %9s %8.1f %8.1f\n", result->preset,
		deck_agents(deck_profile->deck), ms->step, ms->draw, ms->present, ms->frame, ms->frame_p99,
		(double)result->gpu_bytes / MB, canvas, deck_profile->frame.bytes / MB,
		deck_profile->frame.barriers);
}

void bench_print_passes(const struct bench_result *result) {
	const struct deck_profile *deck_profile = result->deck_profile;
	const struct profiler *profile = &deck_profile->profiler;
	printf("\n%-28s %-8s %10s %8s %8s\n", "pass", "stage", "runs/frame", "ms", "MB/frame");
	for (int i = 0; i < profile->pass_count; i++) {
		struct share share = share_of(&profile->passes[i]);
		char ms[32] = "-";
		if (!isnan(share.ms)) {
			snprintf(ms, sizeof(ms), "%.3f", share.ms);
		}
		printf("%-28s %-8s %10.2f %8s %8.2f\n", share.name, profile->passes[i].stage, share.runs,
			ms, share.bytes / MB);
	}
	printf("\nPasses were timed %s. Traffic is modelled.\n",
		profile->by_timer ? "by the GPU" : "by waiting for each");
	printf("A frame has %.1f dispatches and %.1f barriers, and moves %.1f MB: %.1f at most, and "
		   "%.1f in a crossfade.\n",
		deck_profile->frame.dispatches, deck_profile->frame.barriers,
		deck_profile->frame.bytes / MB, deck_profile->peak_bytes / MB,
		deck_profile->fade.bytes / MB);
	printf("The process held at most %.0f MB.\n", (double)peak_memory() / MB);
}
