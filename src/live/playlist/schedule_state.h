/* Applies a show's opening hours and schedule to the present time of day. */
#pragma once

#include "show/show.h"

/* Start from all zeros. */
struct schedule_state {
	bool open;
	const struct show *scheduled; /* the show itself, or the one that its schedule gives for now */
	char reopening[64]; /* while closed: when the show opens again, in words */

	/* `reopening` is worked out again only when the minute or the show changes. */
	int64_t reopening_minute;
	const struct show *reopening_show;
	bool rtc_read, rtc_kept_time;
	bool doubt_logged; /* the clock cannot be trusted, and the log says so */
};

/*
 * While the clock may be wrong, the show counts as open and its schedule is ignored. The first call
 * reads the real-time clock, which may block, so it must come before the first frame.
 */
void schedule_state_update(struct schedule_state *schedule, const struct show *show);
