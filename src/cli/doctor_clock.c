/* Whether anything keeps the system time right, for a show that follows it. */
#include <errno.h>
#include <string.h>
#include <sys/timex.h>

#include "cli/doctor.h"

#define FIX "run `sudo apt install chrony`, and give every player the same time server"

static bool follows_clock(const struct show *show) {
	bool follows = show->sync;
	for (size_t i = 0; i < show->schedule_count; i++) {
		follows = follows || show->schedule[i].show->sync;
	}
	return follows;
}

void doctor_check_clock(struct doctor *doctor) {
	if (!doctor->show || !follows_clock(doctor->show)) {
		return;
	}
	/* With no modes set, this only reads. */
	struct timex clock = {0};
	if (adjtimex(&clock) < 0) {
		doctor_report(doctor, VERDICT_WARNING, "run `timedatectl` to see",
			"cannot tell whether the clock is synchronised: %s", strerror(errno));
	} else if (clock.status & STA_UNSYNC) {
		doctor_report(doctor, VERDICT_WARNING, FIX,
			"the playlist follows the clock, which is not synchronised");
	} else {
		doctor_report(doctor, VERDICT_OK, NULL, "the clock is synchronised, to within %.0f ms",
			(double)clock.maxerror / 1000);
	}
}
