/* Adds shockwaves to their slots, and ages them. */
#include "sim/shockwaves.h"

#include "base/maths.h"

/* A shockwave has its full power if it comes this long after the last one. */
#define RECHARGE_SECONDS 0.8
/* It has at least this power, however soon it comes. */
#define POWER_MIN 0.25

void shockwaves_add(struct shockwaves *shockwaves, const double place[2]) {
	const struct shockwave *last = &shockwaves->slots[shockwaves->latest];
	double power = last->power > 0 ? clamp(last->age / RECHARGE_SECONDS, POWER_MIN, 1) : 1;
	shockwaves->latest = (shockwaves->latest + 1) % SHOCKWAVES_MAX;
	shockwaves->slots[shockwaves->latest] =
		(struct shockwave){{(float)place[0], (float)place[1]}, .power = (float)power};
	shockwaves->any = true;
}

void shockwaves_advance(struct shockwaves *shockwaves, double seconds) {
	shockwaves->any = false;
	for (int i = 0; i < SHOCKWAVES_MAX; i++) {
		struct shockwave *shockwave = &shockwaves->slots[i];
		shockwave->age += (float)seconds;
		if (shockwave->power == 0 || shockwave->age >= SHOCKWAVE_SECONDS) {
			*shockwave = (struct shockwave){0};
		}
		shockwaves->any |= shockwave->power > 0;
	}
}
