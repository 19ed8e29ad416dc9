/* The timing of a change in the number of birds: see bird_count.h. */
#include "sim/murmuration/bird_count.h"

#include "base/maths.h"
#include "sim/sim.h"

/* The factor by which `nominal` may change in a second. A flock's width then changes by 1%. */
#define NOMINAL_CHANGE_MAX 1.03

void bird_count_init(struct bird_count *count, uint32_t birds) {
	*count = (struct bird_count){.before = birds, .after = birds, .nominal = birds};
}

void bird_count_change(struct bird_count *count, uint32_t birds) {
	count->before = count->after;
	count->after = birds;
	count->fade_steps_left = BIRD_FADE_STEPS;
}

void bird_count_step(struct bird_count *count) {
	if (count->fade_steps_left > 0 && --count->fade_steps_left == 0) {
		count->before = count->after;
	}
	double change = pow(NOMINAL_CHANGE_MAX, SIM_DT);
	count->nominal = clamp(count->after, count->nominal / change, count->nominal * change);
}

uint32_t bird_count_flying(const struct bird_count *count) {
	return count->before > count->after ? count->before : count->after;
}

uint32_t bird_count_steady(const struct bird_count *count) {
	return count->before < count->after ? count->before : count->after;
}

double bird_count_fading_opacity(const struct bird_count *count) {
	double left = ease((double)count->fade_steps_left / BIRD_FADE_STEPS);
	return count->before > count->after ? left : 1 - left;
}

double bird_count_weight(const struct bird_count *count) {
	uint32_t steady = bird_count_steady(count);
	uint32_t fading = bird_count_flying(count) - steady;
	return count->nominal / (steady + bird_count_fading_opacity(count) * fading);
}
