/* Reads the real-time clocks in /sys, and systemd-timesyncd's state in /run. */
#include "live/playlist/wall_clock.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schedule/hours.h"

/* Two clocks agree within this. It is more than they drift in a season, and less than a night. */
#define RTC_AGREEMENT_SECONDS 3600

static bool is_plausible(time_t time) {
	struct tm local;
	return localtime_r(&time, &local) && local.tm_year + 1900 >= HOURS_FIRST_YEAR;
}

/* Returns 0 if the clock cannot be read, as when its driver knows that it has stopped. */
static time_t read_rtc(const char *path) {
	char text[32] = "";
	FILE *file = fopen(path, "re");
	if (file) {
		text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
		fclose(file);
	}
	return (time_t)strtoll(text, NULL, 10);
}

/* A Pi 5 has an rtc0 even with no battery, which starts again from 1970 after a power cut. */
bool rtc_kept_time(const char *root, time_t now) {
	char pattern[PATH_MAX];
	snprintf(pattern, sizeof(pattern), "%s/sys/class/rtc/rtc*/since_epoch", root);
	glob_t clocks;
	bool kept = false;
	if (glob(pattern, 0, NULL, &clocks) == 0) {
		for (size_t i = 0; i < clocks.gl_pathc && !kept; i++) {
			time_t time = read_rtc(clocks.gl_pathv[i]);
			/* The kernel sets the system time from rtc0. Another clock may never have been used. */
			bool used =
				strstr(clocks.gl_pathv[i], "/rtc0/") || llabs(time - now) < RTC_AGREEMENT_SECONDS;
			kept = used && is_plausible(time);
		}
	}
	globfree(&clocks);
	return kept;
}

static bool exists(const char *root, const char *name) {
	char path[PATH_MAX];
	snprintf(path, sizeof(path), "%s%s", root, name);
	return access(path, F_OK) == 0;
}

/*
 * A machine with no real-time clock starts at about the time that it last stopped. That looks
 * right, but is wrong until the network corrects it. Both paths are in memory, so neither blocks.
 */
bool clock_is_doubtful(const char *root, time_t now, bool kept_time) {
	return !is_plausible(now) ||
		(!kept_time && exists(root, "/run/systemd/timesync") &&
			!exists(root, "/run/systemd/timesync/synchronized"));
}
