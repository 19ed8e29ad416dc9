/* Frames a second, as an exact fraction, and the times at which those frames fall. */
#pragma once

#include <stdint.h>

struct frame_rate {
	int64_t frames, seconds;
};

/* Both take only positive numbers, and return a fraction in lowest terms. */
struct frame_rate frame_rate_of_fraction(int64_t frames, int64_t seconds);
struct frame_rate frame_rate_of_decimal(double rate);

/* These convert between a frame's number and its time in ns. Frame 0 is at time 0. */
int64_t frame_time(struct frame_rate rate, int64_t frame);
int64_t nearest_frame(struct frame_rate rate, int64_t time);
