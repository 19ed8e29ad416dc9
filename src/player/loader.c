#include "player/loader.h"

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/compute.h"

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

/* Not a power of two, for which a driver may compile other code than for a real picture. */
#define REHEARSAL_SIDE 36
#define REHEARSAL_AGENTS 4096

void loader_init(struct loader *loader, const struct deck_config *config, bool live) {
	*loader = (struct loader){.config = *config, .live = live};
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
		.sated = scale_sated(
			preset->system, preset->values, loader->config.width, loader->config.height),
		.power = power,
	};
	while (systems[governed.system] != preset->system) {
		governed.system++;
	}
	return governed;
}

double loader_power(const struct loader *loader, const struct preset *preset) {
	struct governed governed = loader_governed(loader, preset, 0);
	return governed.name ? governor_power(loader->governor, &governed) : loader->config.power;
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
		struct deck_config config = loader->config;
		config.power = loader_power(loader, cue->entry->preset);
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

/* Which shaders a preset runs depends only on its system and its fixed parameters. */
static bool same_shaders(const struct preset *a, const struct preset *b) {
	bool same = a->system == b->system;
	for (int i = COMMON_PARAM_COUNT; same && i < a->system->param_count; i++) {
		same = !a->system->params[i].fixed || a->values[i] == b->values[i];
	}
	return same;
}

static void rehearse(const struct loader *loader, const struct preset *preset) {
	struct deck_config config = loader->config;
	config.width = REHEARSAL_SIDE;
	config.height = REHEARSAL_SIDE;
	struct preset small = *preset;
	struct show_entry entry = {.preset = &small};
	/* A crowd and a handful, as a system may have a path for each. */
	for (int agents = REHEARSAL_AGENTS; agents >= GROUP_SIZE; agents /= 16) {
		small.values[COMMON_agents] = agents;
		struct deck deck;
		if (deck_load(&deck, &config, &(struct cue){.entry = &entry, .serial = SERIAL_OF_NO_CUE})) {
			deck_step(&deck);
			sim_tidy(deck.sim);
			deck_settle(&deck);
			deck_draw(&deck, 0);
			health_read(&deck.health, &deck.canvas);
			deck_unload(&deck);
		}
	}
}

void loader_rehearse(struct loader *loader, const struct show *show) {
	enum {
		REMEMBERED_MAX = 64
	};
	const struct preset *done[REMEMBERED_MAX];
	size_t count = 0;
	for (size_t i = 0; i < show->all_preset_count; i++) {
		const struct preset *preset = show->all_presets[i];
		bool known = false;
		for (size_t j = 0; j < count && j < REMEMBERED_MAX && !known; j++) {
			known = same_shaders(preset, done[j]);
		}
		if (!known) {
			rehearse(loader, preset);
			done[count++ % REMEMBERED_MAX] = preset;
		}
	}
}

static double agent_bytes(const struct loader *loader, const struct preset *preset) {
	double agents = preset->values[COMMON_agents];
	if (agents == 0) {
		agents = scale_agents(preset->system, preset->values, loader_power(loader, preset),
			loader->config.width, loader->config.height);
	}
	return agents * (double)preset->system->impl->agent_bytes;
}

void loader_stock(
	const struct loader *loader, const struct show *show, const struct deck *playing) {
	struct show_entry largest = show->entries[0];
	for (size_t i = 1; i < show->entry_count; i++) {
		if (agent_bytes(loader, show->entries[i].preset) > agent_bytes(loader, largest.preset)) {
			largest = show->entries[i];
		}
	}
	double bytes = agent_bytes(loader, largest.preset);
	if (show->entry_count == 1 || bytes < SPARE_BYTES_MIN) {
		return;
	}
	struct deck_config config = loader->config;
	config.power = loader_power(loader, largest.preset);
	struct deck decks[2];
	int count = playing->sim && agent_bytes(loader, playing->cue.entry->preset) >= bytes ? 1 : 2;
	for (int i = 0; i < count; i++) {
		struct cue cue = {.entry = &largest, .serial = SERIAL_OF_NO_CUE};
		/* A driver may allocate only when a buffer is first used. */
		if (deck_load(&decks[i], &config, &cue)) {
			deck_step(&decks[i]);
			sim_tidy(decks[i].sim);
		}
	}
	for (int i = 0; i < count; i++) {
		deck_unload(&decks[i]);
	}
}
