/* Adds shockwaves to their slots, and ages them. */
#include "sim/shocks.h"

#include "base/maths.h"

/* A shockwave has its full power if it comes this long after the last one. */
#define RECHARGE_SECONDS 0.8
/* It has at least this power, however soon it comes. */
#define POWER_MIN 0.25

void shocks_add(struct shocks *shocks, const double place[2]) {
	const struct shock *last = &shocks->slots[shocks->latest];
	double power = last->power > 0 ? clamp(last->age / RECHARGE_SECONDS, POWER_MIN, 1) : 1;
	shocks->latest = (shocks->latest + 1) % SHOCKS_MAX;
	shocks->slots[shocks->latest] =
		(struct shock){{(float)place[0], (float)place[1]}, .power = (float)power};
	shocks->any = true;
}

void shocks_advance(struct shocks *shocks, double seconds) {
	shocks->any = false;
	for (int i = 0; i < SHOCKS_MAX; i++) {
		struct shock *shock = &shocks->slots[i];
		shock->age += (float)seconds;
		if (shock->power == 0 || shock->age >= SHOCK_SECONDS) {
			*shock = (struct shock){0};
		}
		shocks->any |= shock->power > 0;
	}
}
