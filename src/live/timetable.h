/* The wall clock, and what a show asks for at this time of day. */
#pragma once

#include "show/show.h"

struct timetable {
	bool open;
	const struct show *programme;
	char reopening[64]; /* in words, while closed */
	bool doubted; /* the clock cannot be trusted, and that has been logged */
	int64_t minute; /* for which `reopening` holds */
	const struct show *show; /* likewise */
};

/* With a clock that may be wrong, it is open and the show's own playlist plays. */
void timetable_update(struct timetable *timetable, const struct show *show);
