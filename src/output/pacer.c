#include "output/pacer.h"

/* Each step makes up this fraction of the gap between the show and the clock... */
#define CATCH_UP_DIVISOR 64
/* ...but no more than this fraction of itself. That is twice the gap between 60 and 59.94 Hz. */
#define TRIM_DIVISOR 500

void pacer_init(struct pacer *pacer, int64_t period, int64_t now) {
	*pacer = (struct pacer){.period = period, .time = now};
}

struct pacer_frame pacer_next(struct pacer *pacer, int64_t time, int stride) {
	int64_t periods = (time - pacer->time + pacer->period / 2) / pacer->period;
	if (periods < stride) {
		periods = stride;
		time = pacer->time + stride * pacer->period;
	}

	int64_t whole = periods * pacer->period;
	int64_t limit = whole / TRIM_DIVISOR;
	int64_t trim = (time - pacer->time - whole) / CATCH_UP_DIVISOR;
	if (trim > limit) {
		trim = limit;
	} else if (trim < -limit) {
		trim = -limit;
	}

	pacer->time += whole + trim;
	return (struct pacer_frame){.start = time, .elapsed = whole + trim};
}
