/* The wall clock, and what a show asks for at this time of day. */
#pragma once

#include <time.h>

#include "show/show.h"

/*
 * Whether the system time came from a real-time clock that kept running while the power was off.
 * It reads the devices, so it may block. `root` goes before each path, and is "" but in tests.
 */
bool rtc_kept_time(const char *root, time_t now);
/* Whether `now` may be wrong, given what rtc_kept_time said. It does not block. */
bool clock_is_doubtful(const char *root, time_t now, bool kept_time);

#define CLOCK_DOUBT "the clock has not been set, so the show plays whatever the hour"
#define CLOCK_ADVICE \
	"connect a network, or run `timedatectl set-ntp false` and `timedatectl set-time`"

struct timetable {
	bool open;
	const struct show *programme;
	char reopening[64]; /* in words, while closed */
	bool rtc_read, rtc_kept_time;
	bool doubted; /* the clock cannot be trusted, and that has been logged */
	int64_t minute; /* for which `reopening` holds */
	const struct show *show; /* likewise */
};

/*
 * With a clock that may be wrong, it is open and the show's own playlist plays. The first call
 * reads the real-time clock, so it must come before the first frame.
 */
void timetable_update(struct timetable *timetable, const struct show *show);
