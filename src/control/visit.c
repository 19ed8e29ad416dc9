/* Counts the time since the last touch, and how long the current cue has been held up. */
#include "control/visit.h"

/* The limit, in idle times: five minutes by default. */
#define LIMIT_IN_IDLE_TIMES 5

void visit_touch(struct visit *visit) {
	if (visit->idle_time > 0 && !visit->active) {
		visit->active = true;
		visit->waited = 0;
	}
	visit->untouched = 0;
}

bool visit_advance(struct visit *visit, uint64_t serial, int64_t elapsed) {
	if (serial != visit->serial) {
		visit->serial = serial;
		visit->waited = 0;
	}
	if (!visit->active) {
		return false;
	}
	visit->untouched += elapsed;
	visit->waited += elapsed;
	visit->active = visit->untouched < visit->idle_time;
	return !visit->active;
}

int64_t visit_limit(const struct visit *visit) {
	return visit->active ? LIMIT_IN_IDLE_TIMES * visit->idle_time : INT64_MAX;
}

bool visit_holds_playlist(const struct visit *visit) {
	return visit->active && visit->waited < visit_limit(visit);
}
