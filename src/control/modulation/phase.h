/*
 * A count of cycles that is summed in integers. It is as precise after a year as at the start, and
 * does not depend on how the time is cut into frames.
 */
#pragma once

#include <stdint.h>

struct phase {
	uint64_t turns;
	uint64_t part; /* of a turn, in 10^-18 */
};

/* `rate` is in Hz. Neither it nor `elapsed` may be negative. */
void phase_advance(struct phase *phase, double rate, int64_t elapsed);
/* Moves the phase by some cycles, forwards or backwards. It stops at 0. */
void phase_shift(struct phase *phase, double cycles);

/* 0..1 through the present turn. */
double phase_fraction(struct phase phase);
double phase_total(struct phase phase);
