/* Draws the boids and the predators. */
#pragma once

#include "sim/sim.h"

/* The `draw` of struct sim_impl. */
void boids_draw(struct sim *sim);
