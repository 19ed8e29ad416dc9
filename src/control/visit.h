/* The timing of a visit, which lasts from a person's first touch until they have left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start from all zeros. Times are in ns. */
struct visit {
	int64_t idle_time; /* a visit ends this long after the last touch; 0 if there are no visits */
	bool active;
	int64_t untouched;
	uint64_t serial; /* of the cue that is on screen */
	int64_t waited; /* how long that cue has been kept waiting */
};

void visit_touch(struct visit *visit);
/* `serial` is that of the current cue. Returns true if the visit has just ended. */
bool visit_advance(struct visit *visit, uint64_t serial, int64_t elapsed);

/*
 * The longest that a visit holds up one entry, and that a visitor's change lasts once it is left
 * alone. Without this limit, a sensor that never stops firing would hold the show for ever.
 */
int64_t visit_limit(const struct visit *visit);
/* Whether the playlist waits for the visitor. */
bool visit_holds_playlist(const struct visit *visit);
