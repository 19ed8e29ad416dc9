/* How much one source may log: a burst, and then a message a minute, which cannot fill a disk. */
#pragma once

#include <stdbool.h>

#include "base/clock.h"

#define ALLOWANCE_BURST 40
#define ALLOWANCE_INTERVAL (60 * NS_PER_SECOND)

/* Starts zeroed. */
struct allowance {
	int64_t spent_until; /* each message costs an interval, and a burst of them may be owed */
};

/* Whether a message may be written at `now`. If so, it is counted. */
static inline bool allowance_spend(struct allowance *allowance, int64_t now) {
	int64_t owed = allowance->spent_until > now ? allowance->spent_until - now : 0;
	if (owed + ALLOWANCE_INTERVAL > ALLOWANCE_BURST * ALLOWANCE_INTERVAL) {
		return false;
	}
	allowance->spent_until = now + owed + ALLOWANCE_INTERVAL;
	return true;
}
