/*
 * Changes a running boids system's count or picture size: see struct sim_impl in sim/sim.h.
 *
 * Fewer boids are drawn larger, and single boids can be followed by eye. So although the simulation
 * takes a new count at once, the picture takes BOIDS_FADE_SECONDS: dropped boids fade out or added
 * ones fade in, while the size and the speed of all of them move to their new values.
 */
#pragma once

#include "sim/sim.h"

/*
 * Drops the boids with the highest ids, or adds copies of the boids under the next ids. Species
 * take ids in turn, so their mix is kept exactly.
 */
void boids_set_agents(struct sim *sim, uint32_t previous);

/* Copies the boids, the predators and any fade under way, and stretches the trails. */
void boids_carry_over(struct sim *sim, const struct sim *from);
