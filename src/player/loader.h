/* Prepares the incoming cue on the free deck, a little each frame, so that no frame stalls. */
#pragma once

#include "gpu/timer.h"
#include "player/deck.h"
#include "player/governor.h"

enum load_state {
	LOAD_BUSY,
	LOAD_READY,
	LOAD_FAILED,
};

struct loader {
	struct deck_config config;
	bool live; /* someone is watching, so a long warm-up may be cut short */
	/* These two are for the owner to set. */
	struct governor *governor; /* NULL if `config` gives the power for every preset */
	int64_t spare; /* ns until the next frame */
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

/* Does one frame's share of the work: more of it if someone is `waiting`. */
enum load_state loader_work(
	struct loader *loader, struct deck *deck, const struct cue *cue, bool waiting);

/* Does all that is left. If live, it cuts the warm-up short sooner than keep a screen dark. */
enum load_state loader_complete(struct loader *loader, struct deck *deck, const struct cue *cue);
