/* Looks the local time up in the opening hours and the schedule, if the clock is trusted. */
#define LOG_MODULE "hours"
#include "live/playlist/time_of_day.h"

#include "base/log.h"
#include "live/playlist/wall_clock.h"
#include "schedule/hours.h"

void time_of_day_update(struct time_of_day *time_of_day, const struct show *show) {
	time_of_day->open = true;
	time_of_day->scheduled = show;
	time_t now = time(NULL);
	/* Read the clock even for a show with no hours, since a reload may add some. */
	if (!time_of_day->rtc_read) {
		time_of_day->rtc_read = true;
		time_of_day->rtc_kept_time = rtc_kept_time("", now);
	}
	struct tm local;
	if ((!show->hours && show->schedule_count == 0) || !localtime_r(&now, &local)) {
		return;
	}
	bool doubtful = clock_is_doubtful("", now, time_of_day->rtc_kept_time);
	if (doubtful && !time_of_day->doubt_logged) {
		log_warning(CLOCK_DOUBT "; " CLOCK_ADVICE);
	}
	time_of_day->doubt_logged = doubtful;
	if (doubtful) {
		return;
	}
	time_of_day->open = show_is_open(show, &local);
	time_of_day->scheduled = show_at(show, &local);
	if (!time_of_day->open &&
		(time_of_day->reopening_minute != now / 60 || time_of_day->reopening_show != show)) {
		time_of_day->reopening_minute = now / 60;
		time_of_day->reopening_show = show;
		show_describe_opening(show, &local, time_of_day->reopening, sizeof(time_of_day->reopening));
	}
}
