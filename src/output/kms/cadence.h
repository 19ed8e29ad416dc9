/*
 * When the next frame begins, among screens whose refreshes differ in rate or phase. It reads no
 * clock.
 *
 * Waiting for every screen would hold all to the slowest, and miss a refresh whenever the GPU's
 * work straddles one. So the fastest screen leads, and a frame is over when it has shown it. Each
 * of the others may have a second frame waiting behind its flip, and sits out a frame only if it
 * has both.
 */
#pragma once

#include <stdint.h>

#include "display/config.h"

struct lane {
	int64_t period; /* 0 while the screen is dark */
	int frames; /* drawn, and not yet shown */
	int64_t since; /* when it last showed one, or was given one after having none */
	bool stalled; /* it kept the others waiting, and has shown nothing since */
};

/* Starts zeroed. A lane is lit, or put out, by giving it a fresh value. */
struct cadence {
	struct lane lanes[SCREENS_MAX];
	bool under_way;
	int64_t begun;
};

/* The lane that sets the pace, or -1 if all are dark. */
int cadence_leader(const struct cadence *cadence);

bool lane_has_room(const struct lane *lane);
void lane_give(struct lane *lane, int64_t now);
void lane_flipped(struct lane *lane, int64_t now);

/* A frame has been given to each lane that had room. */
void cadence_begin(struct cadence *cadence, int64_t now);
/* True, once for each frame, when it is over. Ask after every flip, and at cadence_deadline. */
bool cadence_end(struct cadence *cadence, int64_t now);
/* When a leader that has not shown the frame loses the lead; INT64_MAX if none could take it. */
int64_t cadence_deadline(const struct cadence *cadence);
