#include "offline/frame_rate.h"

#include <math.h>

#include "base/clock.h"

struct frame_rate frame_rate_of_fraction(int64_t frames, int64_t seconds) {
	int64_t divisor = frames;
	for (int64_t rest = seconds; rest != 0;) {
		int64_t next = divisor % rest;
		divisor = rest;
		rest = next;
	}
	return (struct frame_rate){frames / divisor, seconds / divisor};
}

/* 23.976, 29.97 and 59.94 stand for the broadcast rates, which are 1000/1001 of a whole number. */
struct frame_rate frame_rate_of_decimal(double rate) {
	int64_t whole = llround(rate * 1.001);
	if ((whole % 24 == 0 || whole % 30 == 0) && fabs(rate - (double)whole / 1.001) < 0.005) {
		return frame_rate_of_fraction(whole * 1000, 1001);
	}
	return frame_rate_of_fraction(llround(rate * 1000), 1000);
}

/* The division is done in two parts, so that it is exact and a year of frames cannot overflow. */
int64_t frame_time(struct frame_rate rate, int64_t frame) {
	int64_t ticks = frame * rate.seconds;
	return ticks / rate.frames * NS_PER_SECOND + ticks % rate.frames * NS_PER_SECOND / rate.frames;
}

int64_t nearest_frame(struct frame_rate rate, int64_t time) {
	return llround(ns_to_seconds(time) * (double)rate.frames / (double)rate.seconds);
}
