/* The path that a flock follows over its roost, and its recent past. No GL. */
#pragma once

#include <stdint.h>

/* Steps remembered: a turn takes less than this to cross any flock. */
#define ROUTE_HISTORY 1024

struct route_plan {
	double speed; /* m/s */
	double turn_rate; /* radians a second */
	double roost_radius, altitude; /* m */
	double size; /* m: the cube root of the flock's volume */
};

struct route_point {
	float position[3], velocity[3];
};

struct route {
	uint64_t seed, steps;
	double position[3];
	double heading, turn, climb;
	double front; /* the bearing in which turns cross the flock */
	struct route_point history[ROUTE_HISTORY];
};

/* Starts with a full history. */
void route_init(struct route *route, const struct route_plan *plan, uint64_t seed);
void route_step(struct route *route, const struct route_plan *plan);

/* The route `seconds` ago, or as long ago as is remembered. */
struct route_point route_past(const struct route *route, double seconds);
