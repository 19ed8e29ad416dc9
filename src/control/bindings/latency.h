/*
 * Measures the time from an input event to the page flip that first shows it. Only the earliest
 * event of each frame counts.
 */
#pragma once

#include <stdint.h>

/* Start from all zeros. Times are in ns. */
struct latency {
	int64_t drawn; /* the time of the event in the frame that is on its way to the screen, or 0 */
	int64_t last, worst, total;
	uint64_t count;
};

/* `earliest` is the time of the first event that this frame takes in, or 0 if there is none. */
static inline void latency_draw(struct latency *latency, int64_t earliest) {
	latency->drawn = latency->drawn ? latency->drawn : earliest;
}

static inline void latency_show(struct latency *latency, int64_t now) {
	if (latency->drawn && latency->drawn <= now) {
		latency->last = now - latency->drawn;
		latency->worst = latency->last > latency->worst ? latency->last : latency->worst;
		latency->total += latency->last;
		latency->count++;
	}
	latency->drawn = 0;
}
