/* Private to control/: the timing of a visit, from a person's first touch until they have left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start from all zeros. Times are in ns. */
struct visit {
	int64_t idle_time; /* after the last touch, the visit is over; 0 if there are no visits */
	bool active;
	int64_t untouched;
	uint64_t serial; /* of the cue that is on screen */
	int64_t waited; /* how long that cue has been kept waiting */
};

void visit_touch(struct visit *visit);
/* `serial` is that of the current cue. True if the visit has just ended. */
bool visit_advance(struct visit *visit, uint64_t serial, int64_t elapsed);

/*
 * A sensor that never stops firing makes a visit endless. So this is the longest that a visit
 * holds up one entry, and that anything which a visitor did and left alone stays in force.
 */
int64_t visit_limit(const struct visit *visit);
/* Whether the playlist waits for the visitor. */
bool visit_holds_playlist(const struct visit *visit);
