#include "output/kms/cadence.h"

/* One on its way to the screen, and one behind it. */
#define FRAMES_MAX 2
/* Once any screen has shown a frame the GPU has finished it, so the leader needs FRAMES_MAX at
 * most. */
#define GRACE_PERIODS 4

static bool leads(const struct lane *a, const struct lane *b) {
	return a->stalled != b->stalled ? b->stalled : a->period < b->period;
}

int cadence_leader(const struct cadence *cadence) {
	int leader = -1;
	for (int i = 0; i < SCREENS_MAX; i++) {
		const struct lane *lane = &cadence->lanes[i];
		if (lane->period && (leader < 0 || leads(lane, &cadence->lanes[leader]))) {
			leader = i;
		}
	}
	return leader;
}

bool lane_has_room(const struct lane *lane) {
	return lane->period && lane->frames < FRAMES_MAX;
}

void lane_give(struct lane *lane, int64_t now) {
	if (lane->frames++ == 0) {
		lane->since = now;
	}
}

void lane_flipped(struct lane *lane, int64_t now) {
	lane->frames--;
	lane->since = now;
	lane->stalled = false;
}

void cadence_begin(struct cadence *cadence, int64_t now) {
	cadence->under_way = true;
	cadence->begun = now;
}

int64_t cadence_deadline(const struct cadence *cadence) {
	int leader = cadence_leader(cadence);
	int64_t deadline = INT64_MAX;
	for (int i = 0; cadence->under_way && i < SCREENS_MAX; i++) {
		const struct lane *lane = &cadence->lanes[i];
		if (lane->period && lane->frames == 0 && !lane->stalled) {
			int64_t idle = lane->since > cadence->begun ? lane->since : cadence->begun;
			int64_t due = idle + GRACE_PERIODS * cadence->lanes[leader].period;
			deadline = due < deadline ? due : deadline;
		}
	}
	return deadline;
}

bool cadence_end(struct cadence *cadence, int64_t now) {
	while (cadence->under_way) {
		int leader = cadence_leader(cadence);
		if (leader < 0 || cadence->lanes[leader].frames == 0) {
			cadence->under_way = false;
			return true;
		}
		if (now < cadence_deadline(cadence)) {
			break;
		}
		cadence->lanes[leader].stalled = true;
	}
	return false;
}
