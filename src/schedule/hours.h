/*
 * Opening hours, and playlists by time of day. All of it follows the clock on the wall: each call
 * is a pure function of a time as localtime_r gives it, and allocates nothing.
 */
#pragma once

#include <time.h>

#include "show/show.h"

/* A machine with no clock battery wakes up in the past. No rule applies before this year. */
#define HOURS_FIRST_YEAR 2026

/* True too if the show has no hours, or the date cannot be right. */
bool show_is_open(const struct show *show, const struct tm *local);

/*
 * What to play at that time: one of `show->schedule`, or else `show` itself. It is the same pointer
 * each time, and lasts as long as `show`.
 */
const struct show *show_at(const struct show *show, const struct tm *local);

/*
 * The next start of opening hours after `local`, with `tm_isdst` at -1. False if the show has no
 * hours, or none start within two years.
 */
bool show_next_opening(const struct show *show, const struct tm *local, struct tm *opening);

/* The same in words: "opens Tue 10:00", "opens 2027-01-12 10:00" or "no opening is planned". */
void show_describe_opening(
	const struct show *show, const struct tm *local, char *text, size_t size);
