#include "sim/shocks.h"

#include "base/maths.h"

/* Seconds after one shock until the next has its full power; and the least that it has. */
#define RECHARGE 0.8
#define POWER_MIN 0.25

void shocks_add(struct shocks *shocks, const double place[2]) {
	const struct shock *last = &shocks->slots[shocks->latest];
	double power = last->power > 0 ? clamp(last->age / RECHARGE, POWER_MIN, 1) : 1;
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
