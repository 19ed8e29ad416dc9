#define LOG_MODULE "quality"
#include "player/probe.h"

#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "base/maths.h"
#include "gpu/quality.h"
#include "player/loader.h"

/* A trial that is within the limits is followed by one at least this much larger. */
#define GROWTH_MIN 1.25
/* The quickest of this many runs counts, since the first compiles and any may be disturbed. */
#define RUNS_MAX 3
/* A step this long is too long to be the driver's overhead, so it grows with the agents. */
#define TELLING_STEP (20.0 * NS_PER_MS)
/* If such a step would grow to this many times its limit, no larger trial is needed. */
#define HOPELESS 4
/* What a step and a draw of a reduced preset are sized to take together. */
#define REDUCED_FRAME (15.0 * NS_PER_MS)
/* A preset that the governor expects to take less than this is too far from the limits to probe. */
#define TRUSTED_FRAME (25.0 * NS_PER_MS)
/* How far past the limits a playing preset may grow. */
#define PLAYING_RATE_LIMIT 1.25
/* The decks are timed again once frames have become this much slower. */
#define SLOWER 1.2

/* In ns. */
struct cost {
	double step, draw;
};

static double share_of_limits(struct cost cost) {
	return fmax(cost.step / PROBE_STEP_LIMIT, cost.draw / PROBE_DRAW_LIMIT);
}

/* Stops as soon as the cost is found to be within `enough` of the limits. */
static struct cost measure(struct deck *deck, double enough) {
	struct cost cost = {INFINITY, INFINITY};
	for (int run = 0; run < RUNS_MAX && share_of_limits(cost) > enough; run++) {
		glFinish();
		int64_t start = clock_now();
		deck_advance(deck, DECK_STEP_NS, 1);
		glFinish();
		int64_t stepped = clock_now();
		deck_draw(deck, 0);
		glFinish();
		cost.step = fmin(cost.step, (double)(stepped - start + 1));
		cost.draw = fmin(cost.draw, (double)(clock_now() - stepped + 1));
	}
	return cost;
}

/* The index of the record of this name, or -1. */
static int find(const struct probes *probes, const char *name) {
	for (int i = 0; i < PROBE_RECORDS_MAX; i++) {
		if (strcmp(probes->records[i].name, name) == 0) {
			return i;
		}
	}
	return -1;
}

static struct probe_record *record_of(struct probes *probes, const struct preset *preset) {
	int index = find(probes, preset->name);
	if (index < 0) {
		index = probes->oldest;
		probes->oldest = (probes->oldest + 1) % PROBE_RECORDS_MAX;
		probes->records[index] = (struct probe_record){0};
	}
	struct probe_record *record = &probes->records[index];
	uint64_t fingerprint = preset_fingerprint(preset);
	if (record->fingerprint != fingerprint) {
		*record =
			(struct probe_record){.fingerprint = fingerprint, .safe = POWER_MIN, .next = POWER_MIN};
		snprintf(record->name, sizeof(record->name), "%s", preset->name);
	}
	return record;
}

const struct probe_record *probe_reduction(const struct probes *probes, const char *name) {
	int index = find(probes, name);
	return index >= 0 && probes->records[index].ceiling > 0 ? &probes->records[index] : NULL;
}

double probe_ceiling(const struct probes *probes, const struct preset *preset) {
	const struct probe_record *record = probe_reduction(probes, preset->name);
	return record && record->fingerprint == preset_fingerprint(preset) ? record->ceiling : 0;
}

/* The power at which a preset that costs so much at `power` is quick enough to watch. */
static double watchable_power(struct cost cost, double power) {
	return fmax(POWER_MIN, power * REDUCED_FRAME / (cost.step + cost.draw));
}

void probe_describe(const struct probe_record *record, char *text, size_t size) {
	if (record->agents < record->wanted) {
		snprintf(text, size, "too slow for this GPU, so playing with %u of its %u agents",
			record->agents, record->wanted);
	} else {
		snprintf(text, size, "too slow for this GPU, so playing in a smaller picture");
	}
}

static void reduce(struct loader *loader, const struct preset *preset, double ceiling) {
	struct probe_record *record = record_of(&loader->probes, preset);
	if (record->ceiling == 0) {
		record->wanted = loader_size(loader, preset).agents;
	}
	record->ceiling = ceiling;
	record->agents = loader_size(loader, preset).agents;
	char text[128];
	probe_describe(record, text, sizeof(text));
	log_warning("preset %s is %s", preset->name, text);
}

static bool is_trusted(const struct loader *loader, const struct preset *preset) {
	struct governed governed = loader_governed(loader, preset, loader_power(loader, preset));
	double expected = governed.name ? governor_expect(loader->governor, &governed) : 0;
	return expected > 0 && expected <= TRUSTED_FRAME;
}

enum probe_state probe_work(struct loader *loader, const struct cue *cue) {
	if (!loader->probes_cost) {
		return PROBE_DONE;
	}
	const struct preset *preset = cue->entry->preset;
	struct probe_record *record = record_of(&loader->probes, preset);
	struct deck_config config = loader_deck_config(loader, preset);
	struct scale_size goal = loader_size(loader, preset);
	if (record->ceiling > 0 || goal.power <= record->safe || is_trusted(loader, preset)) {
		return PROBE_DONE;
	}
	double power = fmin(record->next, goal.power);
	deck_config_limit(&config, preset, power);
	loader_report(loader, preset);
	struct deck deck;
	if (!deck_load(&deck, &config, cue)) {
		return PROBE_FAILED;
	}
	struct cost cost = measure(
		&deck, fmax(power / goal.power, REDUCED_FRAME / (PROBE_STEP_LIMIT + PROBE_DRAW_LIMIT)));
	double step_at_goal = cost.step * goal.agents / deck.sim->agents;
	log_debug("%s takes %.2f ms a step and %.2f ms a draw with %u agents at %dx%d", preset->name,
		cost.step / NS_PER_MS, cost.draw / NS_PER_MS, deck.sim->agents, deck.sim->width,
		deck.sim->height);
	deck_unload(&deck);

	if (record->watchable == 0 && cost.step + cost.draw > REDUCED_FRAME) {
		record->watchable = watchable_power(cost, power);
	}
	double room = 1 / share_of_limits(cost);
	if (room < 1 || (cost.step >= TELLING_STEP && step_at_goal > HOPELESS * PROBE_STEP_LIMIT)) {
		reduce(loader, preset, record->watchable);
	} else {
		record->safe = power * fmin(room, PROBE_GROWTH);
		record->next = fmax(record->safe, GROWTH_MIN * power);
	}
	return PROBE_BUSY;
}

static double power_of(const struct deck *deck) {
	const struct sim *sim = deck->sim;
	return scale_power(sim->system, sim->values, sim->agents, (double)sim->width * sim->height);
}

/* The governor resizes its own presets, long before they come near the limits. */
static bool check(struct loader *loader, struct deck *deck) {
	const struct preset *preset = deck->cue.entry->preset;
	if (loader_governed(loader, preset, 0).name || power_of(deck) < GROWTH_MIN * POWER_MIN) {
		return false;
	}
	struct cost cost = measure(deck, PLAYING_RATE_LIMIT);
	if (share_of_limits(cost) > PLAYING_RATE_LIMIT) {
		reduce(loader, preset, watchable_power(cost, power_of(deck)));
		deck->outdated = true;
	}
	return deck->outdated;
}

bool probe_watch(struct loader *loader, struct deck *decks, size_t count) {
	struct probes *probes = &loader->probes;
	int64_t gap = probes->last_frame ? clock_now() - probes->last_frame : 0;
	probes->explained = gap < probes->explained ? gap : probes->explained;
	/* Timing takes a step, which would show in a frozen picture. */
	bool due = loader->probes_cost && gap > PROBE_STEP_LIMIT &&
		(double)gap > SLOWER * (double)probes->explained &&
		control_masters(loader->config.control)->speed > 0;
	bool reduced = false;
	for (struct deck *deck = decks; due && deck < decks + count; deck++) {
		if (deck->sim && deck->cue.serial != SERIAL_OF_NO_CUE && !deck->outdated) {
			reduced |= check(loader, deck);
		}
	}
	probes->explained = due ? gap : probes->explained;
	probes->last_frame = clock_now();
	return reduced;
}
