/* Turns the number that a control sends into a position or into steps, as its binding says. */
#pragma once

#include "control/bindings/decoder.h"

#define TRAVEL_CENTRE 0.5

/* The last value of a control that has ENCODING_COUNTER. Start from all zeros. */
struct counter {
	int last;
	bool known;
};

/* Where a control is along its travel, from 0 to 1, after its dead zone and any inversion. */
double movement_travel(const struct binding *binding, const struct movement *movement);
/* How many steps an endless control has just turned, before any inversion. Updates `counter`. */
int64_t movement_steps(
	const struct binding *binding, const struct movement *movement, struct counter *counter);
