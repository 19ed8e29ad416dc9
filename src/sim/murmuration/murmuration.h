/*
 * The murmuration system: flocks of starlings in 3D, with falcons, a camera and a sky. It owns the
 * GPU buffers and runs the passes of shaders/sim/murmuration/. Only tests include this header.
 */
#pragma once

#include "sim/murmuration/bird_count.h"
#include "sim/murmuration/environment.h"

/* The mean number of others that a bird's neighbour search may examine. */
#define MURMURATION_LOOK_BUDGET 768

enum murmuration_pass {
#define PASS(id, ...) MURMURATION_PASS_##id,
#include "sim/murmuration/passes.def"
#undef PASS
};

struct murmuration {
	struct sim sim;
	struct murmuration_block block; /* block.agents counts the birds that are fading out too */
	struct bird_count count;
	struct environment environment;

	GLuint birds; /* struct bird, in the grid order of the step before */
	GLuint positions, flights; /* the two halves of the same birds, in grid order */
	GLuint scene; /* struct scene */
	GLuint mass, guide; /* the birds at each node of the guide field, and the field's velocities */
	struct neighbour_grid grid;

	GLuint accumulation, trails; /* how much of each pixel birds cover, and have lately covered */
	GLuint no_trails; /* bound in place of unused trails, so that they count as no traffic */
	bool trails_valid; /* whether the last draw kept `trails` up to date */
	GLuint sky, noise;
	int sky_width, sky_height;
};

extern const struct system murmuration_system;

/* Updates the scene and sorts `birds` into the grid. A pass must have counted them into it. */
void murmuration_sort(struct murmuration *murmuration);
