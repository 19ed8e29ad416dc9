/*
 * The boids system: a 2D flock that steers by cohesion, alignment and separation, with goals,
 * obstacles and predators. boids.c allocates the state and runs the passes in shaders/sim/boids/.
 */
#pragma once

#include "sim/boids/state.h"

extern const struct system boids_system;
