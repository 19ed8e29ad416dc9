/*
 * The coarse grid in which runners find the taggers near them. Each cell has a shortlist of
 * taggers, and a region is a square of cells: see shaders/sim/tag/tag.glsl.
 */
#pragma once

#include "sim/tag/state.h"

/* Chooses the numbers of cells and regions to suit the sim's capacity, and allocates the lists. */
void tag_grid_init(struct tag *tag);

uint32_t tag_cell_count(const struct tag *tag);

/* Binds every buffer that tag.glsl declares. */
void tag_bind_state(const struct tag *tag);

/*
 * Fills the regions' lists and the cells' shortlists, and marks every cell as not occupied. The
 * state must be bound. Ends with a barrier.
 */
void tag_list_taggers(const struct tag *tag);
