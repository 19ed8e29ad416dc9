/*
 * A counting-sort neighbour grid of any dimension; the system decides which cell an agent is in.
 * In each step, one pass calls grid_count for every agent. Then grid_sort runs a pass that calls
 * grid_place for every agent, and later passes can search the cells. See shaders/gpu/grid.glsl.
 */
#pragma once

#include "gpu/constants.h"
#include "gpu/scan.h"

struct neighbour_grid {
	struct prefix_scan scan;
	GLuint samples[2]; /* the sample counters of crowded cells, used in alternate steps */
	int current;
	uint32_t agents; /* how many are sorted: see grid_set_agents */
};

/* A member of a step's uniform block. It mirrors Thinning in shaders/gpu/thinning.glsl. */
struct grid_thinning {
	uint32_t parity; /* 0 and 1 in alternate steps */
	uint32_t key; /* random, and new in every step */
	float share_max; /* the largest share of the agents that the next grid may show */
	float budget; /* the mean number of agents that a search may look at */
};

/* Returns how many cells a thinned grid sorts, including the extra cells of its hidden agents. */
uint32_t grid_thinned_cells(uint32_t cells);

/* Allocates for up to `agents` agents, and starts with that many. */
void grid_init(
	struct neighbour_grid *grid, struct pool *pool, uint32_t agents, uint32_t cell_capacity);

/*
 * Changes how many agents the next sort places, up to the number given to grid_init. The grid then
 * holds nothing: count the agents and call grid_sort before a pass searches it.
 */
void grid_set_agents(struct neighbour_grid *grid, struct pool *pool, uint32_t agents);

/* Gives `to` the share of its agents that the thinned grid `from` has settled on showing. */
void grid_carry_over(struct neighbour_grid *to, const struct neighbour_grid *from);

/* Binds the grid at storage bindings 4 to 7. */
void grid_bind(const struct neighbour_grid *grid);

/*
 * Turns the counts of the first `cells` cells into ranges, then runs `place` over every agent with
 * `buffers` at storage bindings 0 to 3. The caller puts a barrier before it; it ends with one.
 */
void grid_sort(struct neighbour_grid *grid, uint32_t cells, GLuint place, const GLuint buffers[4]);
