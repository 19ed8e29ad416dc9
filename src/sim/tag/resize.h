/* Changes a running tag system's runner count or picture size: see struct sim_impl in sim/sim.h. */
#pragma once

#include "sim/sim.h"

/*
 * Drops the runners in the last slots, which are a fair sample because runners are never sorted, or
 * adds copies of the runners, with new ids. No tagger is changed, so the cells stay as they are.
 */
void tag_set_agents(struct sim *sim, uint32_t previous);

/* Copies the runners and the taggers, and stretches the trails to the new picture. */
void tag_carry_over(struct sim *sim, const struct sim *from);
