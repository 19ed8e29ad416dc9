/* Decides whether the system's time of day can be trusted, as opening hours need it to be. */
#pragma once

#include <stdbool.h>
#include <time.h>

#define CLOCK_DOUBT "the clock has not been set, so the show plays whatever the hour"
#define CLOCK_ADVICE \
	"connect a network, or run `timedatectl set-ntp false` and `timedatectl set-time`"

/*
 * Whether the system time came from a real-time clock that kept running while the power was off.
 * It reads the devices, so it may block. `root` goes before each path, and is "" except in tests.
 */
bool rtc_kept_time(const char *root, time_t now);
/* Whether `now` may be wrong, given what rtc_kept_time returned. It does not block. */
bool clock_is_doubtful(const char *root, time_t now, bool kept_time);
