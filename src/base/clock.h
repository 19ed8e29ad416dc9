/* Time is a signed 64-bit count of nanoseconds. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <time.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

static inline int64_t clock_now(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static inline int64_t seconds_to_ns(double seconds) {
	return llround(seconds * (double)NS_PER_SECOND);
}

static inline double ns_to_seconds(int64_t ns) {
	return (double)ns / (double)NS_PER_SECOND;
}
