/* Steers a flock's path by smooth noise, and back towards the roost: see flight_path.h. */
#include "sim/murmuration/flight_path.h"

#include "base/maths.h"
#include "sim/sim.h"

/* Seconds between random choices: to turn, to climb or dive, and to start turns from a new side. */
#define TURN_PERIOD 2.6
#define CLIMB_PERIOD 5.0
#define FRONT_PERIOD 9.0
/* Seconds to roll into a turn. */
#define TURN_LAG 0.35
/* The fastest climb or dive, in m/s. */
#define CLIMB_MAX 3.5

/* Smooth noise in -1..1. Each `which` is a different curve. */
static double noise(const struct flight_path *path, uint64_t which, double period) {
	return 2 * random_curve(path->seed + which, (double)path->steps * SIM_DT / period) - 1;
}

/*
 * The share of the turn rate to use, -1..1. Turns are random over the roost, so that the flock
 * never settles into an orbit, and lead back to the roost from beyond it.
 */
static double wanted_turn(const struct flight_path *path, const struct flight_plan *plan) {
	const double *at = path->position;
	double home = remainder(atan2(-at[2], -at[0]) - path->heading, TAU);
	/* With the roost straight behind, keep turning the same way. */
	if (fabs(home) > 2.4 && home * path->turn < 0) {
		home = -home;
	}
	double away = ease(2 * hypot(at[0], at[2]) / plan->roost_radius - 1);
	double impulse = noise(path, 1, TURN_PERIOD);
	return mix(clamp(3 * impulse * fabs(impulse), -1, 1), clamp(1.5 * home, -1, 1), away);
}

void flight_path_step(struct flight_path *path, const struct flight_plan *plan) {
	path->steps++;
	path->turn += (plan->turn_rate * wanted_turn(path, plan) - path->turn) * SIM_DT / TURN_LAG;
	path->heading = fmod(path->heading + path->turn * SIM_DT, TAU);
	path->front = fmod(path->front + 0.3 * noise(path, 2, FRONT_PERIOD) * SIM_DT, TAU);

	double height = plan->altitude + 0.35 * plan->size * noise(path, 3, CLIMB_PERIOD);
	double climb = clamp(0.4 * (height - path->position[1]), -CLIMB_MAX, CLIMB_MAX);
	path->climb += (climb - path->climb) * SIM_DT;

	double level = sqrt(plan->speed * plan->speed - path->climb * path->climb);
	double velocity[3] = {level * cos(path->heading), path->climb, level * sin(path->heading)};
	struct flight_point *point = &path->history[path->steps % FLIGHT_PATH_HISTORY];
	for (int i = 0; i < 3; i++) {
		path->position[i] += velocity[i] * SIM_DT;
		point->position[i] = (float)path->position[i];
		point->velocity[i] = (float)velocity[i];
	}
}

void flight_path_init(struct flight_path *path, const struct flight_plan *plan, uint64_t seed) {
	*path = (struct flight_path){
		.seed = seed,
		.position = {0, plan->altitude, 0},
		.heading = TAU * random_unit(seed, 0),
		.front = TAU * random_unit(seed, 1),
	};
	for (int i = 0; i < FLIGHT_PATH_HISTORY; i++) {
		flight_path_step(path, plan);
	}
}

struct flight_point flight_path_past(const struct flight_path *path, double seconds) {
	double back = clamp(seconds * SIM_RATE, 0, FLIGHT_PATH_HISTORY - 1);
	return path->history[(path->steps - (uint64_t)back) % FLIGHT_PATH_HISTORY];
}
