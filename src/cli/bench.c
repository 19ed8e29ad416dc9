/* `throng bench`: times each preset's step, draw and present, apart and together. */
#define LOG_MODULE "bench"
#include <jansson.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "cli/cli.h"
#include "gpu/target.h"
#include "player/loader.h"

#define DEFAULT_FRAMES 256
/* Rounded down, so that every frame has exactly one step. */
#define FRAME_NS (NS_PER_SECOND / SIM_RATE)

struct bench {
	const struct options *options;
	struct gpu *gpu;
	struct loader loader;
	struct presenter presenter;
	struct target target;
	struct deck deck;
	int frames;
	double *frame_ms;
};

struct timings {
	double step, draw, present, frame, frame_p99, frame_max;
};

static void step(struct bench *bench) {
	deck_advance(&bench->deck, FRAME_NS, 1);
}

static void draw(struct bench *bench) {
	deck_draw(&bench->deck, 0);
}

static void present(struct bench *bench) {
	struct composition one = {.layers = {deck_layer(&bench->deck)},
		.layer_count = 1,
		.elapsed = FRAME_NS,
		.limit_flashes = true};
	presenter_draw(&bench->presenter, &one, bench->target.framebuffer);
	/* Or a tiled GPU would draw only the last of a run of frames. */
	glFlush();
}

static void frame(struct bench *bench) {
	step(bench);
	draw(bench);
	present(bench);
}

/* By the wall clock, until the GPU is idle, so the driver's own time counts too. */
static double mean_ms(struct bench *bench, void (*work)(struct bench *bench), int repeats) {
	glFinish();
	int64_t start = clock_now();
	for (int i = 0; i < repeats; i++) {
		work(bench);
	}
	glFinish();
	return (double)(clock_now() - start) / NS_PER_MS / repeats;
}

static int compare_doubles(const void *a, const void *b) {
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static struct timings measure(struct bench *bench) {
	for (int64_t time = 0; time + FRAME_NS <= bench->options->start; time += FRAME_NS) {
		step(bench);
	}
	frame(bench);
	struct timings ms = {.step = mean_ms(bench, step, bench->frames)};
	ms.draw = mean_ms(bench, draw, bench->frames);
	ms.present = mean_ms(bench, present, bench->frames);
	for (int i = 0; i < bench->frames; i++) {
		bench->frame_ms[i] = mean_ms(bench, frame, 1);
		ms.frame += bench->frame_ms[i] / bench->frames;
	}
	qsort(bench->frame_ms, bench->frames, sizeof(double), compare_doubles);
	ms.frame_p99 = bench->frame_ms[(int)ceil(0.99 * bench->frames) - 1];
	ms.frame_max = bench->frame_ms[bench->frames - 1];
	return ms;
}

static bool print_json(const struct bench *bench, const char *name, struct timings ms) {
	json_t *object = json_pack("{ss ss sI si si sf sf sf sf sf sf sI}", "renderer",
		bench->gpu->renderer, "preset", name, "agents", (json_int_t)bench->deck.sim->agents,
		"width", bench->target.width, "height", bench->target.height, "step_ms", ms.step, "draw_ms",
		ms.draw, "present_ms", ms.present, "frame_ms", ms.frame, "frame_p99_ms", ms.frame_p99,
		"frame_max_ms", ms.frame_max, "gpu_bytes", (json_int_t)bench->gpu->bytes);
	bool printed = object && json_dumpf(object, stdout, JSON_REAL_PRECISION(5)) == 0;
	json_decref(object);
	putchar('\n');
	return printed;
}

static bool run_entry(struct bench *bench, const struct show_entry *entry, uint64_t serial) {
	const char *name = entry->preset->name;
	struct cue cue = {entry, serial, bench->options->seed};
	if (loader_complete(&bench->loader, &bench->deck, &cue) != LOAD_READY) {
		log_error("cannot run preset %s", name);
		return false;
	}
	struct timings ms = measure(bench);
	if (bench->options->json) {
		return print_json(bench, name, ms) && fflush(stdout) == 0;
	}
	printf("%-16s %11u %8.3f %8.3f %8.3f %8.3f %8.3f %7.0f\n", name, bench->deck.sim->agents,
		ms.step, ms.draw, ms.present, ms.frame, ms.frame_p99, (double)bench->gpu->bytes / 1e6);
	return fflush(stdout) == 0;
}

static bool run_show(struct bench *bench, const struct show *show, const struct control *control) {
	int width = bench->options->width;
	int height = bench->options->height;
	presenter_init(&bench->presenter, bench->gpu, width, height, 0);
	if (bench->gpu->failed || !target_init(&bench->target, bench->gpu, width, height)) {
		return false;
	}
	loader_init(&bench->loader,
		&(struct deck_config){bench->gpu, control, width, height, bench->options->quality->power},
		false);
	if (!bench->options->json) {
		printf("%s, %dx%d, mean ms of %d frames\n", bench->gpu->renderer, width, height,
			bench->frames);
		printf("%-16s %11s %8s %8s %8s %8s %8s %7s\n", "preset", "agents", "step", "draw",
			"present", "frame", "p99", "MB");
	}
	bool passed = true;
	for (size_t i = 0; i < show->entry_count; i++) {
		passed = run_entry(bench, &show->entries[i], i + 1) && passed;
	}
	deck_unload(&bench->deck);
	loader_finish(&bench->loader);
	target_finish(&bench->target, bench->gpu);
	return passed;
}

int command_bench(const struct options *options) {
	struct show *show = options_load_show(options);
	if (!show) {
		return STATUS_USAGE;
	}
	struct bench bench = {
		.options = options,
		.gpu = gpu_create_headless(),
		.frames = options->frames ? options->frames : DEFAULT_FRAMES,
	};
	bench.frame_ms = calloc(bench.frames, sizeof(double));
	struct sequencer *sequencer = sequencer_create(show, options->seed);
	struct control *control = sequencer ? control_create(show, sequencer) : NULL;
	if (!control || !bench.frame_ms) {
		log_error("out of memory");
	}
	bool passed = bench.gpu && control && bench.frame_ms && run_show(&bench, show, control);
	control_destroy(control);
	sequencer_destroy(sequencer);
	free(bench.frame_ms);
	presenter_finish(&bench.presenter);
	gpu_destroy(bench.gpu);
	show_destroy(show);
	return passed ? STATUS_DONE : STATUS_FAILED;
}
