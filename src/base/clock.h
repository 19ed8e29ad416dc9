/* Reads the clocks. A time is a signed 64-bit count of nanoseconds. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <time.h>

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

static inline int64_t clock_read(clockid_t clock) {
	struct timespec now;
	clock_gettime(clock, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static inline int64_t clock_now(void) {
	return clock_read(CLOCK_MONOTONIC);
}

/* The time since 1970 in UTC. It can jump forwards or backwards at any moment. */
static inline int64_t clock_wall(void) {
	return clock_read(CLOCK_REALTIME);
}

/* How far to advance a clock that is `behind` its goal, when a frame allows `least` to `most`. */
static inline int64_t catch_up(int64_t behind, int64_t least, int64_t most) {
	return behind < least ? least : behind > most ? most : behind;
}

static inline int64_t seconds_to_ns(double seconds) {
	return llround(seconds * (double)NS_PER_SECOND);
}

static inline double ns_to_seconds(int64_t ns) {
	return (double)ns / (double)NS_PER_SECOND;
}
