/* Turns the boids' parameter values into the uniform block that their passes read in one step. */
#pragma once

#include "sim/boids/state.h"

/* Sets the block's zoom and its ticks to suit the agent count. Stored positions are in those ticks.
 */
void boids_choose_scale(struct boids *boids);

/* In px a second. */
double boids_cruising_speed(const struct boids *boids);

/* Advances boids->block and the phases by one step, and uploads the block. */
void boids_write_block(struct boids *boids);
