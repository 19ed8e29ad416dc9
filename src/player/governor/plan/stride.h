/* Converts between frame rates and strides. A stride is how many refreshes a frame is shown for. */
#pragma once

#include "base/clock.h"
#include "base/maths.h"

/* No display is taken below this many frames a second. */
#define STRIDE_RATE_MIN 24.0

/* The longest stride on a display whose refreshes are `period` ns apart. */
static inline int stride_max(int64_t period) {
	return (int)fmax(1, floor(1 / (STRIDE_RATE_MIN * ns_to_seconds(period)) + 0.01));
}

/* The stride that comes nearest to `rate`, which may be infinite. */
static inline int stride_of_rate(int64_t period, double rate) {
	return (int)clamp(round(1 / (rate * ns_to_seconds(period))), 1, stride_max(period));
}

static inline double stride_rate(int64_t period, int stride) {
	return 1 / ns_to_seconds(period * stride);
}
