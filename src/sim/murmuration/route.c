#include "sim/murmuration/route.h"

#include "base/maths.h"
#include "sim/sim.h"

/* Seconds between whims: to turn, to rise or dive, and to start turns from another side. */
#define TURN_WHIM 2.6
#define CLIMB_WHIM 5.0
#define FRONT_WHIM 9.0
/* Seconds to roll into a turn. */
#define TURN_LAG 0.35
#define CLIMB_MAX 3.5

static double whim(const struct route *route, uint64_t which, double period) {
	return 2 * random_curve(route->seed + which, (double)route->steps * SIM_DT / period) - 1;
}

/* -1..1. Whim rules over the roost, and homing takes over beyond it, so no orbit settles in. */
static double wanted_turn(const struct route *route, const struct route_plan *plan) {
	const double *at = route->position;
	double home = remainder(atan2(-at[2], -at[0]) - route->heading, TAU);
	/* With the roost straight behind, keep turning the same way. */
	if (fabs(home) > 2.4 && home * route->turn < 0) {
		home = -home;
	}
	double away = ease(2 * hypot(at[0], at[2]) / plan->roost_radius - 1);
	double fancy = whim(route, 1, TURN_WHIM);
	return mix(clamp(3 * fancy * fabs(fancy), -1, 1), clamp(1.5 * home, -1, 1), away);
}

void route_step(struct route *route, const struct route_plan *plan) {
	route->steps++;
	route->turn += (plan->turn_rate * wanted_turn(route, plan) - route->turn) * SIM_DT / TURN_LAG;
	route->heading = fmod(route->heading + route->turn * SIM_DT, TAU);
	route->front = fmod(route->front + 0.3 * whim(route, 2, FRONT_WHIM) * SIM_DT, TAU);

	double height = plan->altitude + 0.35 * plan->size * whim(route, 3, CLIMB_WHIM);
	double climb = clamp(0.4 * (height - route->position[1]), -CLIMB_MAX, CLIMB_MAX);
	route->climb += (climb - route->climb) * SIM_DT;

	double level = sqrt(plan->speed * plan->speed - route->climb * route->climb);
	double velocity[3] = {level * cos(route->heading), route->climb, level * sin(route->heading)};
	struct route_point *point = &route->history[route->steps % ROUTE_HISTORY];
	for (int i = 0; i < 3; i++) {
		route->position[i] += velocity[i] * SIM_DT;
		point->position[i] = (float)route->position[i];
		point->velocity[i] = (float)velocity[i];
	}
}

void route_init(struct route *route, const struct route_plan *plan, uint64_t seed) {
	*route = (struct route){
		.seed = seed,
		.position = {0, plan->altitude, 0},
		.heading = TAU * random_unit(seed, 0),
		.front = TAU * random_unit(seed, 1),
	};
	for (int i = 0; i < ROUTE_HISTORY; i++) {
		route_step(route, plan);
	}
}

struct route_point route_past(const struct route *route, double seconds) {
	double back = clamp(seconds * SIM_RATE, 0, ROUTE_HISTORY - 1);
	return route->history[(route->steps - (uint64_t)back) % ROUTE_HISTORY];
}
