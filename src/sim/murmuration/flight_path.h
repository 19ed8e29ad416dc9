/* The wandering path that a flock follows over its roost, and the path's recent past. No GL. */
#pragma once

#include <stdint.h>

/* The steps that are remembered. A turn takes fewer than this to cross any flock. */
#define FLIGHT_PATH_HISTORY 1024

struct flight_plan {
	double speed; /* m/s */
	double turn_rate; /* radians a second */
	double roost_radius, altitude; /* m */
	double size; /* m: the cube root of the flock's volume */
};

struct flight_point {
	float position[3], velocity[3];
};

struct flight_path {
	uint64_t seed, steps;
	double position[3];
	double heading; /* radians */
	double turn, climb; /* the present rates, in radians and metres a second */
	double front; /* the bearing in which turns cross the flock */
	struct flight_point history[FLIGHT_PATH_HISTORY];
};

/* Starts a path, and flies it until its history is full. */
void flight_path_init(struct flight_path *path, const struct flight_plan *plan, uint64_t seed);
void flight_path_step(struct flight_path *path, const struct flight_plan *plan);

/* Where the path was `seconds` ago, or as long ago as is remembered. */
struct flight_point flight_path_past(const struct flight_path *path, double seconds);
