/* Combines the governor's power, past hangs and the cost probe into the size of a preset. */
#include "player/load/sizing.h"

#include "base/maths.h"

/* The governor sizes a preset only if none of its layers states a number of agents. */
struct governed sizing_governed(
	const struct sizing *sizing, const struct preset *preset, double power) {
	struct governed governed = {.name = preset->name, .power = power};
	int count = preset_layer_count(preset);
	for (int i = 0; i < count; i++) {
		const struct preset *layer = preset_layer(preset, i).preset;
		if (!sizing->governor || layer->values[COMMON_agents] != 0) {
			return (struct governed){0};
		}
		double saturated = scale_saturated(scale_budget(layer->system, layer->values, false),
			sizing->config.width, sizing->config.height);
		governed.saturated = fmax(governed.saturated, count * saturated);
	}
	/* Without this, the governor would keep asking for a larger size than the probe allows. */
	double ceiling = probe_ceiling(&sizing->probes, preset);
	governed.saturated = ceiling > 0 ? fmin(governed.saturated, ceiling) : governed.saturated;
	while (systems[governed.system] != preset->system) {
		governed.system++;
	}
	return governed;
}

/* The share of its usual size that a preset keeps. It is less than 1 after a hang. */
static double share_after_hang(const struct sizing *sizing, const struct preset *preset) {
	return hangs_response(sizing->config.hangs, preset) == HANG_RESPONSE_NONE ? 1
																			  : HANG_REDUCED_SHARE;
}

double sizing_power(const struct sizing *sizing, const struct preset *preset) {
	struct governed governed = sizing_governed(sizing, preset, 0);
	double power =
		governed.name ? governor_power(sizing->governor, &governed) : sizing->config.power;
	power *= share_after_hang(sizing, preset);
	double ceiling = probe_ceiling(&sizing->probes, preset);
	return ceiling > 0 ? fmin(power, ceiling) : power;
}

void sizing_limit(struct deck_config *config, const struct preset *preset, double power) {
	int count = preset_layer_count(preset);
	config->power = fmin(config->power, power);
	for (int i = 0; i < count; i++) {
		const struct preset *layer = preset_layer(preset, i).preset;
		double agents = power / count *
			scale_budget(layer->system, layer->values, config->drawing == DRAWING_RASTER).agents;
		config->agents_max[i] = (uint32_t)round(fmin(agents, UINT32_MAX));
	}
}

struct deck_config sizing_config(const struct sizing *sizing, const struct preset *preset) {
	struct deck_config config = sizing->config;
	config.power = sizing_power(sizing, preset);
	config = deck_config_settle(config, preset);
	double ceiling = probe_ceiling(&sizing->probes, preset);
	if (ceiling > 0) {
		sizing_limit(&config, preset, ceiling);
	}
	double share = share_after_hang(sizing, preset);
	for (int i = 0; share < 1 && i < preset_layer_count(preset); i++) {
		double stated = preset_layer(preset, i).preset->values[COMMON_agents];
		if (stated > 0) {
			double most = config.agents_max[i] ? config.agents_max[i] : INFINITY;
			config.agents_max[i] = (uint32_t)ceil(share * fmin(stated, most));
		}
	}
	return config;
}

struct preset_size sizing_size(const struct sizing *sizing, const struct preset *preset) {
	struct deck_config config = sizing_config(sizing, preset);
	struct preset_size total = {0};
	int count = preset_layer_count(preset);
	for (int i = 0; i < count; i++) {
		struct sim_config sim = deck_layer_config(&config, preset, i);
		uint32_t agents = sim_agents_for(config.gpu, &sim);
		double pixels = (double)sim.width * sim.height;
		struct budget budget = scale_budget(sim.system, sim.values, sim.detail_width > 0);
		total.agents += agents;
		total.buffer_bytes =
			fmax(total.buffer_bytes, agents * (double)sim.system->impl->agent_bytes);
		total.power = fmax(total.power, count * scale_power(budget, agents, pixels));
	}
	return total;
}

bool sizing_is_reduced(const struct sizing *sizing, const struct preset *preset) {
	return share_after_hang(sizing, preset) < 1 || probe_ceiling(&sizing->probes, preset) > 0;
}

bool sizing_is_skipped(const struct sizing *sizing, const struct preset *preset) {
	return hangs_response(sizing->config.hangs, preset) == HANG_RESPONSE_SKIP;
}

void sizing_report(const struct sizing *sizing, const struct preset *preset) {
	if (sizing->progress.report) {
		sizing->progress.report(sizing->progress.data, preset);
	}
}
