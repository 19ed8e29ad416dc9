/*
 * `throng bench --loop`: times every frame of one round of a playlist. Nothing waits for a display,
 * so a fast GPU finishes the round in a fraction of its length.
 */
#define LOG_MODULE "bench"
#include "offline/bench/bench.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "gpu/render_target.h"
#include "offline/bench/report.h"
#include "player/player.h"

#define PERIOD (NS_PER_SECOND / 60)
/* A longer segment is reported in several parts. */
#define FRAMES_MAX 36000

/* The frames in which one preset plays alone, or those of one fade. */
struct segment {
	struct sequencer_view view;
	uint32_t agents;
	int frames;
	double ms[FRAMES_MAX], sorted[FRAMES_MAX];
	int64_t cpu; /* ns in all */
	int64_t prepare_max; /* the longest call of player_prepare, in ns */
};

struct playlist_bench {
	const struct offline_config *config;
	struct governor governor;
	struct player *player;
	struct render_target target;
	struct segment segment;
	int64_t overrun; /* ns by which player_prepare ran into this frame */
};

static struct governor_display display_of(const struct offline_config *config) {
	return (struct governor_display){
		.period = PERIOD, .pixels = (double)config->size.width * config->size.height};
}

static double as_ms(int64_t ns) {
	return (double)ns / NS_PER_MS;
}

static bool print_segment(const struct offline_config *config, struct segment *segment) {
	const char *preset = segment->view.current.entry->preset->name;
	const char *incoming = segment->view.fading ? segment->view.incoming.entry->preset->name : NULL;
	memcpy(segment->sorted, segment->ms, sizeof(double) * (size_t)segment->frames);
	double median = bench_quantile(segment->sorted, segment->frames, 0.5);
	double p99 = bench_quantile(segment->sorted, segment->frames, 0.99);
	double most = bench_quantile(segment->sorted, segment->frames, 1);
	double cpu = as_ms(segment->cpu) / segment->frames;
	int slow = 0;
	for (int i = 0; i < segment->frames; i++) {
		if (segment->ms[i] > 2 * median) {
			log_debug("frame %d of %s%s took %.2f ms", i, incoming ? "the fade from " : "", preset,
				segment->ms[i]);
			slow++;
		}
	}
	if (!config->json) {
		printf("%-14s %-14s %10u %6d %7.2f %7.2f %7.2f %5d %7.3f %7.2f\n", preset,
			incoming ? incoming : "", segment->agents, segment->frames, median, p99, most, slow,
			cpu, as_ms(segment->prepare_max));
		return fflush(stdout) == 0;
	}
	return bench_print_object(json_pack("{ss ss? sI si sf sf sf si sf sf}", "preset", preset,
		"incoming", incoming, "agents", (json_int_t)segment->agents, "frames", segment->frames,
		"frame_median_ms", median, "frame_p99_ms", p99, "frame_max_ms", most, "slow_frames", slow,
		"cpu_ms", cpu, "prepare_max_ms", as_ms(segment->prepare_max)));
}

/* Prints the segment and starts another, unless this frame belongs to it. */
static bool follow_segment(struct playlist_bench *bench, struct sequencer_view view) {
	struct segment *segment = &bench->segment;
	if (segment->view.current.serial == view.current.serial &&
		segment->view.fading == view.fading && segment->frames < FRAMES_MAX) {
		return true;
	}
	bool printed = segment->frames == 0 || print_segment(bench->config, segment);
	segment->view = view;
	segment->agents = player_size(bench->player).agents;
	segment->frames = 0;
	segment->cpu = segment->prepare_max = 0;
	return printed;
}

/* Waiting for the GPU is not counted as CPU time, because some drivers spin. */
static bool play_frame(struct playlist_bench *bench, int64_t elapsed) {
	struct player *player = bench->player;
	int64_t start = clock_now();
	int64_t cpu = -clock_read(CLOCK_THREAD_CPUTIME_ID);
	if (!player_advance(player, elapsed, 0)) {
		return false;
	}
	player_present(player, bench->target.framebuffer);
	glFlush();
	cpu += clock_read(CLOCK_THREAD_CPUTIME_ID);
	glFinish();

	struct governor_frame frame = player_describe_frame(player);
	frame.work = clock_now() - start;
	frame.elapsed = elapsed;
	frame.display = display_of(bench->config);
	frame.pixels = frame.display.pixels;
	governor_begin_frame(&bench->governor, &frame);
	governor_observe(&bench->governor, &frame);
	if (!follow_segment(bench, sequencer_view(player_sequencer(player)))) {
		return false;
	}
	struct segment *segment = &bench->segment;
	segment->ms[segment->frames++] = as_ms(frame.work + bench->overrun);

	int64_t spare = elapsed > frame.work ? elapsed - frame.work : 0;
	start = clock_now();
	cpu -= clock_read(CLOCK_THREAD_CPUTIME_ID);
	player_prepare(player, spare);
	segment->cpu += cpu + clock_read(CLOCK_THREAD_CPUTIME_ID);
	glFinish();
	int64_t prepare_time = clock_now() - start;
	bench->overrun = prepare_time > spare ? prepare_time - spare : 0;
	segment->prepare_max =
		prepare_time > segment->prepare_max ? prepare_time : segment->prepare_max;
	return true;
}

static bool play_round(struct playlist_bench *bench, const struct show *show) {
	if (!bench->config->json) {
		printf("%-14s %-14s %10s %6s %7s %7s %7s %5s %7s %7s\n", "preset", "fading to", "agents",
			"frames", "median", "p99", "max", "slow", "cpu", "prepare");
	}
	size_t cues = 0;
	/* A show of one entry never moves on. */
	int64_t left = show->entry_count > 1 ? INT64_MAX : show->entries[0].duration;
	while (cues <= show->entry_count && left > 0) {
		uint64_t serial = bench->segment.view.current.serial;
		int64_t elapsed = PERIOD * bench->governor.stride;
		if (!play_frame(bench, elapsed)) {
			return false;
		}
		cues += serial != bench->segment.view.current.serial;
		left -= elapsed;
	}
	return left > 0 || print_segment(bench->config, &bench->segment);
}

static bool start_player(struct playlist_bench *bench, const struct show *show, struct gpu *gpu) {
	const struct offline_config *config = bench->config;
	int width = config->size.width, height = config->size.height;
	governor_init(&bench->governor);
	governor_set_gpu(&bench->governor, gpu->renderer, gpu->caps.power, display_of(config));
	bench->player = player_create(&(struct player_config){.show = show,
		.seed = config->seed,
		.live = true,
		.power = config->power,
		.drawing = config->drawing,
		.governor = &bench->governor});
	if (!bench->player || !render_target_init(&bench->target, gpu, width, height) ||
		!player_attach(bench->player, gpu, width, height) || !player_warm_up(bench->player)) {
		return false;
	}
	player_precompile(bench->player, show);
	/* A live player's first frame also has the last pass to compile. */
	player_present(bench->player, bench->target.framebuffer);
	glFinish();
	return true;
}

bool bench_playlist(const struct offline_config *config, const struct show *show, struct gpu *gpu) {
	struct playlist_bench *bench = calloc(1, sizeof(*bench));
	if (!bench) {
		log_error("out of memory");
		return false;
	}
	bench->config = config;
	bool done = start_player(bench, show, gpu) && play_round(bench, show);
	render_target_finish(&bench->target, gpu);
	player_destroy(bench->player);
	free(bench);
	return done;
}
