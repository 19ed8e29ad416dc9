/* Binds the boids' buffers, and sorts the boids into their neighbour grid: see gpu/grid.h. */
#pragma once

#include "sim/boids/state.h"

/* Binds the boids, the predators, the grid and the obstacles, for the passes that move boids. */
void boids_bind_state(const struct boids *boids);

/* Sorts `agents` into the grid. The boids must already have been counted into its cells. */
void boids_sort(struct boids *boids);
