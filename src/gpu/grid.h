/*
 * A counting-sort neighbour grid of any dimension; the system decides which cell an agent is in.
 * A step is: a pass that calls grid_count for each agent, then grid_sort with a pass that calls
 * grid_place for each. The next pass can walk the cells. See shaders/gpu/grid.glsl.
 */
#pragma once

#include "gpu/scan.h"

/* A cell with more agents than this shows a random sample of about this many. */
#define GRID_CROWD 128

struct grid {
	struct scan scan;
	GLuint samples[2];
	int current;
	uint32_t agents; /* how many are sorted: see grid_set_agents */
};

/* For a step's uniform block, as in shaders/gpu/thinning.glsl. */
struct grid_thinning {
	uint32_t parity; /* 0 and 1 by turns */
	uint32_t key; /* random, and new in every step */
	float share_max; /* of the agents that the next grid may show */
	float budget; /* the mean number of agents that a search may look at */
};

/* For a thinned grid: how many cells to sort, those of the hidden agents included. */
uint32_t grid_thinned_cells(uint32_t cells);

/* Allocates for up to `agents` agents, and starts with that many. */
void grid_init(struct grid *grid, struct pool *pool, uint32_t agents, uint32_t cell_capacity);

/*
 * Changes how many agents the next sort places, up to the number given to grid_init. The grid then
 * holds nothing: count the agents and call grid_sort before a pass searches it.
 */
void grid_set_agents(struct grid *grid, struct pool *pool, uint32_t agents);

/* Gives `to` the share of its agents that the thinned grid `from` has settled on showing. */
void grid_carry_over(struct grid *to, const struct grid *from);

/* Takes storage bindings 4 to 7. */
void grid_bind(const struct grid *grid);

/*
 * Turns the counts of the first `cells` cells into ranges, then runs `place` over every agent with
 * `buffers` at storage bindings 0 to 3. The caller puts a barrier before it; it ends with one.
 */
void grid_sort(struct grid *grid, uint32_t cells, GLuint place, const GLuint buffers[4]);
