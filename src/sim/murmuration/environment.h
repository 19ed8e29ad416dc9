/*
 * All that moves a flock from outside, and is worked out on the CPU: its size and flight path, the
 * eddies and ripples that cross it, the weather, and the camera's place round the roost. No GL.
 */
#pragma once

#include "sim/murmuration/flight_path.h"
#include "sim/murmuration/types.h"
#include "sim/sim.h"

struct environment {
	/*
	 * The number of birds that the flocks' size is chosen for. After the real number changes, this
	 * follows it slowly, so that the flocks swell or shrink too gradually to notice.
	 */
	double nominal_birds;
	struct flight_path paths[FLOCKS_MAX];
	double eddy_phases[EDDIES], ripple_phases[RIPPLES]; /* radians */
	double orbit; /* the degrees that `orbit_speed` has added to `orbit` */
	double cloud_drift[2]; /* in cells of the sky's noise */
};

void environment_init(struct environment *environment, const struct sim *sim);

/* Advances by one step, and fills in the members of `block` that describe the environment. */
void environment_step(
	struct environment *environment, const struct sim *sim, struct murmuration_block *block);
