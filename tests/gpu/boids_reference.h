/* The boids' step in double precision, over all pairs. It has no grid and no overfull cells. */
#pragma once

#include "sim/boids/boids.h"
#include "thinning.h"

/* What a step reads. */
struct boids_world {
	const struct boids *boids; /* just after the step, for its key, scale, goals and phases */
	const double *values;
	const struct boid *before;
	const struct predator *predators;
	struct texels obstacles; /* distances in px; no texels if there are no obstacles */
	struct shocks shocks;
	struct shown shown;
};

struct boid_outcome {
	vec2 velocity; /* in cruising speeds, not rounded */
	vec2 drift; /* px/s, besides that */
	double slack; /* how far a GPU's coarse filtering of the obstacles may move that */
	bool unsure;
};

/* In ticks, and in cruising speeds. */
vec2 boid_position(struct boid boid);
vec2 boid_velocity(struct boid boid);

struct boid_outcome boids_reference_steer(const struct boids_world *world, struct boid boid);
