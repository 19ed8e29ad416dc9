/*
 * Decides when the next frame begins, on screens whose refreshes differ in rate or phase. It reads
 * no clock.
 *
 * Waiting for every screen would hold them all to the slowest, and would miss a refresh whenever
 * the GPU's work straddles one. So the fastest screen leads, and a frame is over when the leader
 * has shown it. Each other screen may have a second frame waiting behind its flip, and skips a
 * frame only while it has both.
 */
#pragma once

#include <stdint.h>

#include "display/config.h"

struct flip_queue {
	int64_t period; /* 0 while the screen is dark */
	int frames; /* drawn, and not yet shown */
	int64_t since; /* when it last showed a frame, or got one while it was empty */
	bool stalled; /* it kept the others waiting, and has shown nothing since */
};

/* Starts zeroed. To switch a screen on or off, assign a new value to its queue. */
struct cadence {
	struct flip_queue queues[SCREENS_MAX];
	bool in_progress;
	int64_t begun;
};

/* The index of the queue that sets the pace, or -1 if all screens are dark. */
int cadence_leader(const struct cadence *cadence);

bool flip_queue_has_room(const struct flip_queue *queue);
void flip_queue_push(struct flip_queue *queue, int64_t now);
void flip_queue_pop(struct flip_queue *queue, int64_t now);

/* Call this once a frame has been pushed to each queue that had room. */
void cadence_begin(struct cadence *cadence, int64_t now);
/* Returns true, once, when the frame is over. Call it after each flip and at cadence_deadline. */
bool cadence_end(struct cadence *cadence, int64_t now);
/*
 * The time at which a leader that has not shown the frame loses the lead, or INT64_MAX if no other
 * screen could lead.
 */
int64_t cadence_deadline(const struct cadence *cadence);
