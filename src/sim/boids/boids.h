/* Boids' state, for their own code and their tests. It mirrors shaders/sim/boids/boids.glsl. */
#pragma once

#include "gpu/grid.h"
#include "sim/ink.h"

enum boids_param {
#define PARAM(id, ...) BOIDS_##id,
#include "sim/boids/params.def"
#undef PARAM
};

#define BOIDS_GOALS_MAX 8
#define BOIDS_PREDATORS_MAX 16
/* A velocity of this length is the cruising speed. */
#define BOIDS_CRUISE 1024
/*
 * The mean number of others that a boid looks at, beyond which it is shown only a sample. Were they
 * spread evenly it would look at no more than the second, which leaves room for them to gather.
 */
#define BOIDS_LOOK_BUDGET 640
#define BOIDS_EVEN_BUDGET 256
/* The most that the squares of all boids' lengths add up to, in pictures. */
#define BOIDS_COVER_MAX 24.0

/*
 * Positions are whole numbers of ticks, about a thousand to the radius, and velocities are whole
 * numbers too. Their sums are then exact even as floats, so they do not depend on thread order.
 */
struct boid {
	uint32_t x, y; /* the low 24 bits; the top 8 of x say how crowded it is */
	int16_t vx, vy;
	uint32_t name; /* id times 4, plus species */
};

struct predator {
	float x, y; /* px */
	float vx, vy; /* px/s */
	float hunger; /* a phase, 0..1 */
	uint32_t id;
};

struct boids_grid_shape {
	int32_t cells[2];
	float per_tick[2];
};

struct boids_block {
	BLOCK_ALIGNED float liking[4][4];
	float goals[BOIDS_GOALS_MAX][4];
	float phases[4];
	float sizes[4];
	struct grid_thinning thinning;
	struct boids_grid_shape grid, next_grid;
	float world[2], ticks[2];
	float ticks_a_px, radius;
	float stride, zoom;
	float view, tail_phase;
	uint32_t agents, key;
	uint32_t has_obstacles;
};

struct boids {
	struct sim sim;
	struct boids_block block;
	GLuint agents; /* struct boid, in the order of the step before */
	GLuint bodies, names; /* the same boids in grid order */
	GLuint predators[2]; /* the first is current */
	GLuint obstacles;
	struct grid grid;
	uint32_t cell_capacity;
	double next_radius; /* ticks: what the grid being built allows */
	double phases[4], tail_phase;
	struct ink ink;
	struct {
		GLuint seed, move, place, hunt, draw;
	} programs;
};

extern const struct system boids_system;

/* Sorts `agents` into the grid, once the move pass, or a test, has counted them. */
void boids_sort(struct boids *boids);
