/* Fixed-point arithmetic on a phase. */
#include "control/modulation/phase.h"

#include <math.h>

#define GIGA UINT64_C(1000000000)
#define TURN (GIGA * GIGA)

void phase_advance(struct phase *phase, double rate, int64_t elapsed) {
	/* Rounded up, so that a beat which falls exactly on a frame is not left for the next. */
	uint64_t nanohertz = (uint64_t)ceil(rate * (double)GIGA);
	/* Long multiplication, in base 10^9. */
	uint64_t hertz = nanohertz / GIGA;
	uint64_t seconds = (uint64_t)elapsed / GIGA;
	uint64_t ns = (uint64_t)elapsed % GIGA;
	uint64_t middle = hertz * ns + nanohertz % GIGA * seconds;
	phase->part += middle % GIGA * GIGA + nanohertz % GIGA * ns;
	phase->turns += hertz * seconds + middle / GIGA + phase->part / TURN;
	phase->part %= TURN;
}

void phase_shift(struct phase *phase, double cycles) {
	double whole = floor(cycles);
	uint64_t part = phase->part + (uint64_t)((cycles - whole) * (double)TURN);
	int64_t turns = (int64_t)(phase->turns + part / TURN) + (int64_t)whole;
	*phase = turns < 0 ? (struct phase){0} : (struct phase){(uint64_t)turns, part % TURN};
}

double phase_fraction(struct phase phase) {
	return (double)phase.part / (double)TURN;
}

double phase_total(struct phase phase) {
	return (double)phase.turns + phase_fraction(phase);
}
