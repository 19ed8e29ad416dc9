/*
 * Changes a running slime system's agent count or picture size: see struct sim_impl in sim/sim.h.
 */
#pragma once

#include "sim/sim.h"

/*
 * Keeps an even sample of the agents, or adds copies of them close by. Agents are chosen by slot,
 * so the mix of species is kept only as well as a random sample keeps it, and the choice depends on
 * the order that thread timing has left them in.
 */
void slime_set_agents(struct sim *sim, uint32_t previous);

/* Copies the agents, and stretches the trail and the displayed density to the new field. */
void slime_carry_over(struct sim *sim, const struct sim *from);
