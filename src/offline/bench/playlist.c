/*
 * `throng bench --loop`: times every frame of one round of a playlist. Nothing waits for a display,
 * so a fast GPU finishes the round in a fraction of its length.
 */
#define LOG_MODULE "bench"
#include "offline/bench/bench.h"

#include <jansson.h>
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
	int64_t cpu; /* ns */
	int64_t between_max; /* the longest call of player_prepare, in ns */
};

struct round {
	const struct bench_config *config;
	struct governor governor;
	struct player *player;
	struct render_target target;
	struct segment segment;
	int64_t overrun; /* ns by which player_prepare ran into this frame */
};

static double as_ms(int64_t ns) {
	return (double)ns / NS_PER_MS;
}

static bool print_segment(const struct bench_config *config, struct segment *segment) {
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
			cpu, as_ms(segment->between_max));
		return fflush(stdout) == 0;
	}
	return bench_print_object(json_pack("{ss ss? sI si sf sf sf si sf sf}", "preset", preset,
		"incoming", incoming, "agents", (json_int_t)segment->agents, "frames", segment->frames,
		"frame_median_ms", median, "frame_p99_ms", p99, "frame_max_ms", most, "slow_frames", slow,
		"cpu_ms", cpu, "prepare_max_ms", as_ms(segment->between_max)));
}

/* Prints the segment and starts another, unless this frame belongs to it. */
static bool follow_segment(struct round *round, struct sequencer_view view) {
	struct segment *segment = &round->segment;
	if (segment->view.current.serial == view.current.serial &&
		segment->view.fading == view.fading && segment->frames < FRAMES_MAX) {
		return true;
	}
	bool printed = segment->frames == 0 || print_segment(round->config, segment);
	segment->view = view;
	segment->agents = player_size(round->player).agents;
	segment->frames = 0;
	segment->cpu = segment->between_max = 0;
	return printed;
}

/* Waiting for the GPU is not counted as CPU time, because some drivers spin. */
static bool play_frame(struct round *round, int64_t elapsed) {
	struct player *player = round->player;
	int64_t start = clock_now();
	int64_t cpu = -clock_read(CLOCK_THREAD_CPUTIME_ID);
	if (!player_advance(player, elapsed, 0)) {
		return false;
	}
	player_present(player, round->target.framebuffer);
	glFlush();
	cpu += clock_read(CLOCK_THREAD_CPUTIME_ID);
	glFinish();

	struct governor_frame frame = player_describe_frame(player);
	frame.work = clock_now() - start;
	frame.elapsed = elapsed;
	frame.period = PERIOD;
	frame.pixels = (double)round->target.width * round->target.height;
	governor_observe(&round->governor, &frame);
	if (!follow_segment(round, sequencer_view(player_sequencer(player)))) {
		return false;
	}
	struct segment *segment = &round->segment;
	segment->ms[segment->frames++] = as_ms(frame.work + round->overrun);

	int64_t spare = elapsed > frame.work ? elapsed - frame.work : 0;
	start = clock_now();
	cpu -= clock_read(CLOCK_THREAD_CPUTIME_ID);
	player_prepare(player, spare);
	segment->cpu += cpu + clock_read(CLOCK_THREAD_CPUTIME_ID);
	glFinish();
	int64_t between = clock_now() - start;
	round->overrun = between > spare ? between - spare : 0;
	segment->between_max = between > segment->between_max ? between : segment->between_max;
	return true;
}

static bool play_round(struct round *round, const struct show *show) {
	if (!round->config->json) {
		printf("%-14s %-14s %10s %6s %7s %7s %7s %5s %7s %7s\n", "preset", "fading to", "agents",
			"frames", "median", "p99", "max", "slow", "cpu", "prepare");
	}
	size_t cues = 0;
	/* A show of one entry never moves on. */
	int64_t left = show->entry_count > 1 ? INT64_MAX : show->entries[0].duration;
	while (cues <= show->entry_count && left > 0) {
		uint64_t serial = round->segment.view.current.serial;
		int64_t elapsed = PERIOD * round->governor.stride;
		if (!play_frame(round, elapsed)) {
			return false;
		}
		cues += serial != round->segment.view.current.serial;
		left -= elapsed;
	}
	return left > 0 || print_segment(round->config, &round->segment);
}

bool bench_playlist(const struct bench_config *config, const struct show *show, struct gpu *gpu) {
	struct round *round = calloc(1, sizeof(*round));
	if (!round) {
		log_error("out of memory");
		return false;
	}
	round->config = config;
	governor_init(&round->governor);
	governor_set_gpu(&round->governor, gpu->renderer, gpu->caps.power, PERIOD,
		(double)config->offline.size.width * config->offline.size.height);
	round->player = player_create(&(struct player_config){.show = show,
		.seed = config->offline.seed,
		.live = true,
		.power = config->offline.power,
		.governor = &round->governor});
	bool done = round->player &&
		render_target_init(
			&round->target, gpu, config->offline.size.width, config->offline.size.height);
	if (done) {
		done = player_attach(
				   round->player, gpu, config->offline.size.width, config->offline.size.height) &&
			player_warm_up(round->player);
		if (done) {
			player_precompile(round->player, show);
			/* A live player's first frame also has the last pass to compile. */
			player_present(round->player, round->target.framebuffer);
			glFinish();
		}
		done = done && play_round(round, show);
		render_target_finish(&round->target, gpu);
	}
	player_destroy(round->player);
	free(round);
	return done;
}
