/*
 * Draws slime on the raster path. The canvas holds the smooth part of the picture, at the field's
 * size. The detail holds the fibres: the recent paths of the agents, as hairlines that fade.
 */
#pragma once

#include "sim/slime/state.h"

extern const struct raster_impl slime_raster;

/* Runs the sort in a form that also moves each agent's pen. The agents' buffers must be bound. */
void slime_sort_with_pens(struct slime *slime);

/* Copies the fibres if the detail has kept its size. If not, they build up again. */
void slime_carry_fibres(struct slime *slime, const struct slime *old);
