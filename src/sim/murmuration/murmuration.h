/*
 * The murmuration system: flocks of starlings in 3D, with falcons, a camera and a sky. It owns the
 * GPU buffers and runs the passes of shaders/sim/murmuration/. Only tests include this header.
 */
#pragma once

#include "sim/murmuration/state.h"

/* The mean number of others that a bird's neighbour search may examine. */
#define MURMURATION_LOOK_BUDGET 768

extern const struct system murmuration_system;

/* Updates the scene and sorts `birds` into the grid. A pass must have counted them into it. */
void murmuration_sort(struct murmuration *murmuration);
