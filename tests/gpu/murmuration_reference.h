/* A bird's step in double precision, over all pairs. It leaves out wing beats and the pointer. */
#pragma once

#include "sim/murmuration/murmuration.h"
#include "thinning.h"
#include "vec3.h"

/* What a step reads. */
struct sky {
	const struct murmuration *murmuration; /* just after the step, for its block */
	const double *values;
	const struct bird *birds;
	const struct scene *scene;
	/* The guide field of a flock, at an offset from its middle in flock sizes. */
	vec3 (*guide)(int flock, vec3 offset);
	struct shocks shocks;
	struct shown shown; /* in the zones model */
};

struct sight {
	vec3 bearings, velocities, pressure; /* sums */
	int approached, matched;
	int alarm;
	double reach; /* to the farthest neighbour */
	bool unsure;
};

struct flight {
	vec3 position, velocity;
	double roll;
	int alarm_age, alarm_strength;
	bool unsure;
};

vec3 bird_position(const struct bird *bird);
vec3 bird_velocity(const struct bird *bird);
double bird_roll(const struct bird *bird);

/* The true 7 nearest in view, however far they are; or all in the zones. */
struct sight murmuration_reference_look(const struct sky *sky, const struct bird *bird);
struct flight murmuration_reference_fly(
	const struct sky *sky, const struct bird *bird, const struct sight *sight);
