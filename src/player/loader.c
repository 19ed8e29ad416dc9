#include "player/loader.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/maths.h"

/* The share of the spare time that goes to warming up, and the most steps: at leisure, and in a
 * hurry. */
#define SPARE_SHARE 0.3
#define STEPS_A_FRAME_MAX 4
#define HURRIED_SPARE_SHARE 0.7
#define HURRIED_STEPS_A_FRAME_MAX 32
/* Of each measurement, in the running figure for a step's cost. */
#define STEP_COST_WEIGHT 0.1
/* What counts as spare time when no frame is waiting. */
#define UNHURRIED_SPARE (10 * NS_PER_MS)
/* A hurried frame with no timer. At leisure it is one step: less than a crossfade costs. */
#define HURRIED_STEPS 2

/* A show that has waited this many frames makes do with this many steps of warm-up. */
#define PATIENCE_FRAMES 60
#define SHORT_WARMUP_STEPS (UINT64_C(4) * SIM_RATE)

/* How long a warm-up may keep a live show dark. */
#define DARK_PATIENCE (350 * NS_PER_MS)

void loader_init(struct loader *loader, const struct deck_config *config, bool live) {
	const char *probing = getenv(PROBE_VARIABLE);
	*loader = (struct loader){.config = *config,
		.live = live,
		.probes_cost = live && !(probing && strcmp(probing, "off") == 0)};
	timer_init(&loader->timer, config->gpu);
	pool_keep_spares(config->gpu, live);
}

void loader_finish(struct loader *loader) {
	timer_finish(&loader->timer);
	pool_keep_spares(loader->config.gpu, false);
}

struct governed loader_governed(
	const struct loader *loader, const struct preset *preset, double power) {
	if (!loader->governor || preset->values[COMMON_agents] != 0) {
		return (struct governed){0};
	}
	struct governed governed = {
		.name = preset->name,
		.saturated = scale_saturated(
			preset->system, preset->values, loader->config.width, loader->config.height),
		.power = power,
	};
	/* Or the governor would keep asking for a larger copy. */
	double ceiling = probe_ceiling(&loader->probes, preset);
	governed.saturated = ceiling > 0 ? fmin(governed.saturated, ceiling) : governed.saturated;
	while (systems[governed.system] != preset->system) {
		governed.system++;
	}
	return governed;
}

/* Of the size that it would otherwise have. */
static double share_after_hang(const struct loader *loader, const struct preset *preset) {
	return hangs_measure(loader->config.hangs, preset) == MEASURE_NONE ? 1 : HANG_REDUCED_SHARE;
}

double loader_power(const struct loader *loader, const struct preset *preset) {
	struct governed governed = loader_governed(loader, preset, 0);
	double power =
		governed.name ? governor_power(loader->governor, &governed) : loader->config.power;
	power *= share_after_hang(loader, preset);
	double ceiling = probe_ceiling(&loader->probes, preset);
	return ceiling > 0 ? fmin(power, ceiling) : power;
}

void deck_config_limit(struct deck_config *config, const struct preset *preset, double power) {
	config->power = fmin(config->power, power);
	config->agents_max = (uint32_t)round(
		fmin(power * preset->system->impl->budget(preset->values).agents, UINT32_MAX));
}

struct deck_config loader_deck_config(const struct loader *loader, const struct preset *preset) {
	struct deck_config config = loader->config;
	config.power = loader_power(loader, preset);
	double ceiling = probe_ceiling(&loader->probes, preset);
	if (ceiling > 0) {
		deck_config_limit(&config, preset, ceiling);
	}
	double share = share_after_hang(loader, preset);
	if (share < 1 && preset->values[COMMON_agents] > 0) {
		double most = config.agents_max ? config.agents_max : INFINITY;
		config.agents_max = (uint32_t)ceil(share * fmin(preset->values[COMMON_agents], most));
	}
	return config;
}

struct scale_size loader_size(const struct loader *loader, const struct preset *preset) {
	struct deck_config config = loader_deck_config(loader, preset);
	struct scale_size size =
		scale_size(preset->system, preset->values, config.power, config.width, config.height);
	if (config.agents_max > 0 && size.agents > config.agents_max) {
		size.agents = config.agents_max;
		size.power = scale_power(preset->system, preset->values, size.agents, size.pixels);
	}
	return size;
}

bool loader_holds_back(const struct loader *loader, const struct preset *preset) {
	return share_after_hang(loader, preset) < 1 || probe_ceiling(&loader->probes, preset) > 0;
}

void loader_report(const struct loader *loader, const struct preset *preset) {
	if (loader->progress.report) {
		loader->progress.report(loader->progress.data, preset);
	}
}

static uint64_t affordable_steps(struct loader *loader, bool waiting) {
	int64_t measured = timer_collect(&loader->timer);
	if (measured > 0 && loader->timed_steps > 0) {
		double cost = (double)measured / (double)loader->timed_steps;
		/* A step that was disturbed, or had shaders to compile, must not count for long. */
		double last = loader->step_cost;
		loader->step_cost =
			last == 0 || cost < last / 2 ? cost : mix(last, fmin(cost, 2 * last), STEP_COST_WEIGHT);
	}
	double least = waiting ? HURRIED_STEPS : 1;
	if (loader->step_cost == 0) {
		return (uint64_t)least;
	}
	double budget = (double)loader->spare * (waiting ? HURRIED_SPARE_SHARE : SPARE_SHARE);
	return (uint64_t)clamp(
		budget / loader->step_cost, least, waiting ? HURRIED_STEPS_A_FRAME_MAX : STEPS_A_FRAME_MAX);
}

static void warm_up(struct loader *loader, struct deck *deck, bool waiting) {
	uint64_t steps = affordable_steps(loader, waiting);
	steps = steps < deck_warmup_left(deck) ? steps : deck_warmup_left(deck);
	bool timed = timer_begin(&loader->timer);
	for (uint64_t i = 0; i < steps; i++) {
		deck_step(deck);
	}
	if (timed) {
		timer_end(&loader->timer);
		loader->timed_steps = steps;
	}
}

static bool warm_enough(const struct loader *loader, const struct deck *deck) {
	return deck_warmup_left(deck) == 0 ||
		(loader->live && loader->hurried_frames >= PATIENCE_FRAMES &&
			deck->sim->steps >= SHORT_WARMUP_STEPS);
}

enum load_state loader_work(
	struct loader *loader, struct deck *deck, const struct cue *cue, bool waiting) {
	if (deck->cue.serial == 0) {
		/* A measurement still on its way belongs to the last preset. */
		loader->step_cost = 0;
		loader->timed_steps = 0;
		loader->hurried_frames = 0;
		enum probe_state probing = probe_work(loader, cue);
		if (probing != PROBE_DONE) {
			return probing == PROBE_BUSY ? LOAD_BUSY : LOAD_FAILED;
		}
		struct deck_config config = loader_deck_config(loader, cue->entry->preset);
		return deck_load(deck, &config, cue) ? LOAD_BUSY : LOAD_FAILED;
	}
	if (!deck_holds(deck, cue)) {
		deck_unload(deck);
	} else if (deck->settled) {
		return LOAD_READY;
	} else if (!warm_enough(loader, deck)) {
		loader->hurried_frames += waiting;
		warm_up(loader, deck, waiting);
	} else {
		deck_settle(deck);
		struct governed governed = loader_governed(loader, cue->entry->preset, deck->power);
		if (governed.name) {
			governor_preview(loader->governor, &governed, loader->step_cost);
		}
	}
	return LOAD_BUSY;
}

enum load_state loader_complete(struct loader *loader, struct deck *deck, const struct cue *cue) {
	int64_t deadline = INT64_MAX;
	loader->spare = UNHURRIED_SPARE;
	enum load_state state;
	while ((state = loader_work(loader, deck, cue, true)) == LOAD_BUSY) {
		/* Lets the timer answer, as it would between frames. */
		glFinish();
		if (!loader->live || !deck_holds(deck, cue) || deck->sim->steps == 0 || deck->settled) {
			continue;
		}
		/* From the first step, since compiling must not use the time up. */
		deadline = deadline == INT64_MAX ? clock_now() + DARK_PATIENCE : deadline;
		if (clock_now() > deadline) {
			deck_settle(deck);
		}
	}
	return state;
}
