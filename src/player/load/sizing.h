/*
 * Chooses the path and the size that a preset is loaded with. The governor, or else a pinned
 * quality, gives a power (gpu/quality.h). That is lowered if the preset has hung the player
 * (player/hangs.h), or if the cost probe has found it too slow. This file calls no GL.
 */
#pragma once

#include "player/deck/deck.h"
#include "player/governor/governor.h"
#include "player/load/probe_record.h"

/* Is told before each lengthy piece of work on a preset, unless `report` is NULL. */
struct progress_listener {
	void (*report)(void *data, const struct preset *preset);
	void *data;
};

struct sizing {
	struct deck_config config; /* of a preset that is neither governed nor reduced */
	struct governor *governor; /* NULL if `config` gives the power for every preset */
	struct progress_listener progress;
	struct probe_records probes;
};

/* The size of a preset, over all its layers. */
struct preset_size {
	uint32_t agents;
	double power; /* the least that affords its agents and its pixels */
	double buffer_bytes; /* of the largest buffer of agents in any layer */
};

/* The preset as the governor knows it, when it is playing by this path with `power`. */
struct governed sizing_governed(
	const struct sizing *sizing, const struct preset *preset, enum drawing drawing, double power);
/* The same for a loaded deck. */
struct governed sizing_governed_deck(const struct sizing *sizing, const struct deck *deck);

/* The path that suits the preset now. */
enum drawing sizing_drawing(const struct sizing *sizing, const struct preset *preset);
/*
 * The configuration to give the preset now, on the path `drawing`, or with DRAWING_AUTO on the one
 * that suits it. In a live show, that is safe only after probe_work.
 */
struct deck_config sizing_config(
	const struct sizing *sizing, const struct preset *preset, enum drawing drawing);
/* Gives a governed deck on the raster path the fade rate that its size now calls for. */
void sizing_update_fade_rate(const struct sizing *sizing, struct deck *deck);
/* The size that such a configuration gives the preset. */
struct preset_size sizing_size(const struct deck_config *config, const struct preset *preset);
/* Whether the preset is reduced or skipped, for being too slow or for having hung the player. */
bool sizing_is_reduced(const struct sizing *sizing, const struct preset *preset);
/* Whether the preset has hung the player so often that it is not to be loaded. */
bool sizing_is_skipped(const struct sizing *sizing, const struct preset *preset);

/* Lowers the picture's size and the number of agents, stated or not, to what `power` affords. */
void sizing_limit(struct deck_config *config, const struct preset *preset, double power);

/* Tells `progress` that work on this preset is about to begin. */
void sizing_report(const struct sizing *sizing, const struct preset *preset);
