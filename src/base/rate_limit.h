/* A rate limit for log messages: a burst, and then one a minute, which cannot fill a disk. */
#pragma once

#include <stdbool.h>

#include "base/clock.h"

#define RATE_LIMIT_BURST 40
#define RATE_LIMIT_INTERVAL (60 * NS_PER_SECOND)

/* Starts zeroed. */
struct rate_limit {
	int64_t spent_until; /* each message adds an interval; it may be a whole burst ahead of now */
};

/* Whether a message may be written at `now`. If so, it is counted. */
static inline bool rate_limit_take(struct rate_limit *rate_limit, int64_t now) {
	int64_t owed = rate_limit->spent_until > now ? rate_limit->spent_until - now : 0;
	if (owed + RATE_LIMIT_INTERVAL > RATE_LIMIT_BURST * RATE_LIMIT_INTERVAL) {
		return false;
	}
	rate_limit->spent_until = now + owed + RATE_LIMIT_INTERVAL;
	return true;
}
