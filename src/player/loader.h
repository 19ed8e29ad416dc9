/* Prepares the incoming cue on the free deck, a little each frame, so that no frame stalls. */
#pragma once

#include "gpu/timer.h"
#include "player/deck.h"
#include "player/governor.h"
#include "player/probe.h"

enum load_state {
	LOAD_BUSY,
	LOAD_READY,
	LOAD_FAILED,
};

/* Hears before each lengthy piece of work on a preset, unless `report` is NULL. */
struct progress_listener {
	void (*report)(void *data, const struct preset *preset);
	void *data;
};

struct loader {
	struct deck_config config;
	bool live; /* someone is watching, so a warm-up may be cut short */
	bool probes_cost; /* see player/probe.h */
	/* These three are for the owner to set. */
	struct governor *governor; /* NULL if `config` gives the power for every preset */
	int64_t spare; /* ns until the next frame */
	struct progress_listener progress;
	struct probes probes;
	int hurried_frames;
	struct timer timer;
	uint64_t timed_steps;
	double step_cost; /* GPU ns, lately; 0 until measured */
};

void loader_init(struct loader *loader, const struct deck_config *config, bool live);
void loader_finish(struct loader *loader);

/* The preset as the governor knows it, when it is playing with `power`. */
struct governed loader_governed(
	const struct loader *loader, const struct preset *preset, double power);
/* What the preset would be loaded with now. */
double loader_power(const struct loader *loader, const struct preset *preset);
/* All that it would be loaded with. If live, that is safe only once probe_work is done with it. */
struct deck_config loader_deck_config(const struct loader *loader, const struct preset *preset);
/* The size that this comes to. */
struct scale_size loader_size(const struct loader *loader, const struct preset *preset);
/* Lowers the picture's size and the number of agents, stated or not, to what `power` affords. */
void deck_config_limit(struct deck_config *config, const struct preset *preset, double power);
/* Whether the preset is reduced or skipped, for being too slow or for having hung the player. */
bool loader_holds_back(const struct loader *loader, const struct preset *preset);

/* Tells `progress` that work on this preset is about to begin. */
void loader_report(const struct loader *loader, const struct preset *preset);

/* Does one frame's share of the work: more of it if someone is `waiting`. */
enum load_state loader_work(
	struct loader *loader, struct deck *deck, const struct cue *cue, bool waiting);

/* Does all that is left. If live, it cuts the warm-up short sooner than keep a screen dark. */
enum load_state loader_complete(struct loader *loader, struct deck *deck, const struct cue *cue);
