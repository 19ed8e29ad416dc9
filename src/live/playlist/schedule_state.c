/* Looks the local time up in the opening hours and the schedule, if the clock is trusted. */
#define LOG_MODULE "hours"
#include "live/playlist/schedule_state.h"

#include "base/log.h"
#include "live/playlist/wall_clock.h"
#include "schedule/hours.h"

void schedule_state_update(struct schedule_state *schedule, const struct show *show) {
	schedule->open = true;
	schedule->scheduled = show;
	time_t now = time(NULL);
	/* Read the clock even for a show with no hours, since a reload may add some. */
	if (!schedule->rtc_read) {
		schedule->rtc_read = true;
		schedule->rtc_kept_time = rtc_kept_time("", now);
	}
	struct tm local;
	if ((!show->hours && show->schedule_count == 0) || !localtime_r(&now, &local)) {
		return;
	}
	bool doubtful = clock_is_doubtful("", now, schedule->rtc_kept_time);
	if (doubtful && !schedule->doubt_logged) {
		log_warning(CLOCK_DOUBT "; " CLOCK_ADVICE);
	}
	schedule->doubt_logged = doubtful;
	if (doubtful) {
		return;
	}
	schedule->open = show_is_open(show, &local);
	schedule->scheduled = show_at(show, &local);
	if (!schedule->open &&
		(schedule->reopening_minute != now / 60 || schedule->reopening_show != show)) {
		schedule->reopening_minute = now / 60;
		schedule->reopening_show = show;
		show_describe_opening(show, &local, schedule->reopening, sizeof(schedule->reopening));
	}
}
