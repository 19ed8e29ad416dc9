#include "player/precompile.h"

#include "gpu/compute.h"
#include "player/calibration.h"

/* Not a power of two, for which a driver may compile other code than for a real picture. */
#define PRECOMPILE_SIDE 36
#define PRECOMPILE_AGENTS 4096

/* Which shaders a preset runs depends only on its system and its fixed parameters. */
static bool same_shaders(const struct preset *a, const struct preset *b) {
	bool same = a->system == b->system;
	for (int i = COMMON_PARAM_COUNT; same && i < a->system->param_count; i++) {
		same = !a->system->params[i].fixed || a->values[i] == b->values[i];
	}
	return same;
}

static void run_shaders(const struct loader *loader, const struct preset *preset) {
	struct deck_config config = loader->config;
	config.width = PRECOMPILE_SIDE;
	config.height = PRECOMPILE_SIDE;
	struct preset small = *preset;
	struct show_entry entry = {.preset = &small};
	loader_report(loader, preset);
	/* A handful and a crowd, as a system may have a path for each. */
	for (int agents = GROUP_SIZE; agents <= PRECOMPILE_AGENTS; agents *= 16) {
		small.values[COMMON_agents] = agents;
		struct deck deck;
		if (deck_load(&deck, &config, &(struct cue){.entry = &entry, .serial = SERIAL_OF_NO_CUE})) {
			deck_step(&deck);
			sim_run_deferred(deck.sim);
			deck_settle(&deck);
			deck_draw(&deck, 0);
			health_read(&deck.health, &deck.canvas, 1);
			deck_unload(&deck);
		}
	}
}

static void run_all_shaders(const struct loader *loader, const struct show *show) {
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
		if (!known && hangs_measure(loader->config.hangs, preset) != MEASURE_SKIPPED) {
			run_shaders(loader, preset);
			done[count++ % REMEMBERED_MAX] = preset;
		}
	}
}

static double agent_bytes(const struct loader *loader, const struct preset *preset) {
	return loader_size(loader, preset).agents * (double)preset->system->impl->agent_bytes;
}

/* Probes the entry if it may need large buffers. Returns 0 if it cannot be loaded. */
static double probed_bytes(struct loader *loader, const struct show_entry *entry) {
	enum probe_state state = PROBE_BUSY;
	while (state == PROBE_BUSY && agent_bytes(loader, entry->preset) >= SPARE_BYTES_MIN) {
		state = probe_work(loader, &(struct cue){.entry = entry, .serial = SERIAL_OF_NO_CUE});
	}
	return state == PROBE_FAILED ? 0 : agent_bytes(loader, entry->preset);
}

/* Allocates now, as spares, the large buffers that two decks may need beside `playing`. */
static void stock_up(struct loader *loader, const struct show *show, const struct deck *playing) {
	struct show_entry largest = show->entries[0];
	double bytes = 0;
	for (size_t i = 0; show->entry_count > 1 && i < show->entry_count; i++) {
		double own = probed_bytes(loader, &show->entries[i]);
		if (own > bytes) {
			largest = show->entries[i];
			bytes = own;
		}
	}
	if (bytes < SPARE_BYTES_MIN) {
		return;
	}
	struct deck_config config = loader_deck_config(loader, largest.preset);
	struct deck decks[2];
	int count = playing->sim && agent_bytes(loader, playing->cue.entry->preset) >= bytes ? 1 : 2;
	for (int i = 0; i < count; i++) {
		struct cue cue = {.entry = &largest, .serial = SERIAL_OF_NO_CUE};
		/* A driver may allocate only when a buffer is first used. */
		if (deck_load(&decks[i], &config, &cue)) {
			deck_step(&decks[i]);
			sim_run_deferred(decks[i].sim);
		}
	}
	for (int i = 0; i < count; i++) {
		deck_unload(&decks[i]);
	}
}

void precompile(struct loader *loader, const struct show *show, const struct deck *playing) {
	run_all_shaders(loader, show);
	for (size_t i = 0; i < show->all_preset_count; i++) {
		calibrate(loader, show->all_presets[i]);
	}
	stock_up(loader, show, playing);
}
