#define LOG_MODULE "hours"
#include "live/timetable.h"

#include <unistd.h>

#include "base/log.h"
#include "show/hours.h"

/*
 * With no clock of its own, a Pi starts at about the time that it last stopped, which looks right
 * and is not, until the network says better. All three paths are in memory.
 */
static bool clock_awaits_network(void) {
	return access("/run/systemd/timesync", F_OK) == 0 &&
		access("/run/systemd/timesync/synchronized", F_OK) != 0 &&
		access("/sys/class/rtc/rtc0", F_OK) != 0;
}

void timetable_update(struct timetable *timetable, const struct show *show) {
	timetable->open = true;
	timetable->programme = show;
	time_t now = time(NULL);
	struct tm local;
	if ((!show->hours && show->schedule_count == 0) || !localtime_r(&now, &local)) {
		return;
	}
	bool doubtful = local.tm_year + 1900 < HOURS_FIRST_YEAR || clock_awaits_network();
	if (doubtful && !timetable->doubted) {
		log_warning("the clock has not been set, so the show plays whatever the hour; connect a "
					"network, or run `timedatectl set-ntp false` and `timedatectl set-time`");
	}
	timetable->doubted = doubtful;
	if (doubtful) {
		return;
	}
	timetable->open = show_is_open(show, &local);
	timetable->programme = show_at(show, &local);
	if (!timetable->open && (timetable->minute != now / 60 || timetable->show != show)) {
		timetable->minute = now / 60;
		timetable->show = show;
		show_describe_opening(show, &local, timetable->reopening, sizeof(timetable->reopening));
	}
}
