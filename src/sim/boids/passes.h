/* The shader passes of the boids system, and the variants that they are compiled in. */
#pragma once

#include "gpu/pass.h"

enum boids_pass {
	BOIDS_PASS_SEED,
	BOIDS_PASS_MOVE,
	BOIDS_PASS_PLACE,
	BOIDS_PASS_HUNT,
	BOIDS_PASS_ORDER_BY_ID,
	BOIDS_PASS_POPULATE,
	BOIDS_PASS_DRAW,
	BOIDS_PASS_DRAW_DROPPED,
};

/* A variant's number is the sum of the bits that apply. */
enum boids_variant {
	BOIDS_VARIANT_SPECIES = 1,
	BOIDS_VARIANT_MANY_REGISTERS = 2,
};

/* The rows of params.def, which the shaders see as `p`. */
extern const struct param boids_params[];
extern const struct pass_list boids_passes;
