/* Times one system at growing sizes, and the last pass, to give the governor its first costs. */
#define LOG_MODULE "player"
#include "player/load/calibration.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/maths.h"
#include "gpu/quality.h"
#include "gpu/render_target.h"
#include "player/load/probe.h"
#include "render/present.h"

/* Trials grow to this share of what the GPU's name suggests, unless one takes this long first. */
#define NAMED_SHARE 0.125
#define LONG_TRIAL (10.0 * NS_PER_MS)
/* A trial shorter than this says more of the driver than of the GPU, so a larger one follows. */
#define SIGNIFICANT_TRIAL (1.0 * NS_PER_MS)
/* The quickest of a few frames counts, since the first may compile and any may be disturbed. */
#define FRAMES 4
#define LAST_PASS_WIDTH 640
#define LAST_PASS_HEIGHT 360

struct calibration_trial {
	struct deck deck;
	struct presenter presenter;
	struct render_target target;
};

static void simulate(struct calibration_trial *trial) {
	deck_advance(&trial->deck, DECK_STEP_NS, 1);
	deck_draw(&trial->deck, 0);
}

static void present(struct calibration_trial *trial) {
	struct composition one = {.decks = {deck_mix_input(&trial->deck)}, .deck_count = 1};
	presenter_draw(&trial->presenter, &one, trial->target.framebuffer);
}

static double quickest(
	struct calibration_trial *trial, void (*work)(struct calibration_trial *trial)) {
	double least = INFINITY;
	for (int i = 0; i < FRAMES; i++) {
		glFinish();
		int64_t start = clock_now();
		work(trial);
		glFinish();
		least = fmin(least, (double)(clock_now() - start + 1));
	}
	return least;
}

/* Calibrates the last pass at `scale` times the trial size. Returns its ns, or infinity. */
static double time_last_pass(
	const struct sizing *sizing, struct calibration_trial *trial, int scale) {
	struct gpu *gpu = sizing->config.gpu;
	int width = scale * LAST_PASS_WIDTH;
	int height = scale * LAST_PASS_HEIGHT;
	double work = INFINITY;
	presenter_init(&trial->presenter, gpu, width, height);
	if (!gpu->failed && render_target_init(&trial->target, gpu, width, height)) {
		work = quickest(trial, present);
		governor_calibrate_last_pass(sizing->governor, width * height, work);
		render_target_finish(&trial->target, gpu);
	}
	presenter_finish(&trial->presenter);
	return work;
}

void calibrate(const struct sizing *sizing, const struct preset *preset) {
	struct governed governed = sizing_governed(sizing, preset, 0);
	if (!governed.name || sizing->governor->memory.system_costs[governed.system] > 0) {
		return;
	}
	struct show_entry entry = {.preset = preset};
	struct deck_config config = sizing->config;
	double most = fmin(governed.saturated, POWER_MAX);
	config.power = fmin(POWER_MIN, most);
	struct calibration_trial trial;
	for (;;) {
		sizing_report(sizing, preset);
		if (!deck_load(
				&trial.deck, &config, &(struct cue){.entry = &entry, .serial = SERIAL_OF_NO_CUE})) {
			return;
		}
		double work = quickest(&trial, simulate);
		governor_calibrate(sizing->governor, governed.system, config.power, work);
		log_debug("%s takes %.2f ms at a power of %.2f", preset->system->name, work / NS_PER_MS,
			config.power);
		/* A fast GPU needs more pixels before the time means anything. */
		if (sizing->governor->memory.pixel_cost == 0 &&
			time_last_pass(sizing, &trial, 1) < SIGNIFICANT_TRIAL) {
			time_last_pass(sizing, &trial, 3);
		}
		deck_unload(&trial.deck);
		bool large = config.power >= NAMED_SHARE * config.gpu->caps.power;
		if (work >= (large ? SIGNIFICANT_TRIAL : LONG_TRIAL) || config.power >= most) {
			return;
		}
		config.power = fmin(PROBE_GROWTH * config.power, most);
	}
}
