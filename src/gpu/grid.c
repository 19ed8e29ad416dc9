/* Owns the buffers of the neighbour grid, and runs its counting sort. */
#include "gpu/grid.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/transfer.h"

uint32_t grid_thinned_cells(uint32_t cells) {
	return cells + divide_up(cells, THINNING_MERGE);
}

void grid_init(
	struct neighbour_grid *grid, struct pool *pool, uint32_t agents, uint32_t cell_capacity) {
	*grid = (struct neighbour_grid){.agents = agents};
	scan_init(&grid->scan, pool, cell_capacity + THINNING_WORDS);
	for (int i = 0; i < 2; i++) {
		grid->samples[i] = pool_zeros(pool, sizeof(uint32_t[2]) * (agents / GRID_CROWD + 1));
	}
}

void grid_set_agents(struct neighbour_grid *grid, struct pool *pool, uint32_t agents) {
	grid->agents = agents;
	/* A sort zeroes only the samples that its own number of agents can reach. */
	for (int i = 0; i < 2; i++) {
		pool_clear_buffer(pool, grid->samples[i]);
	}
}

static size_t thinning_offset(const struct neighbour_grid *grid) {
	return grid->scan.bytes - sizeof(uint32_t[THINNING_WORDS]);
}

void grid_carry_over(struct neighbour_grid *to, const struct neighbour_grid *from) {
	transfer_range(to->scan.counts, thinning_offset(to), from->scan.counts, thinning_offset(from),
		sizeof(uint32_t[THINNING_WORDS]));
}

void grid_bind(const struct neighbour_grid *grid) {
	bind_storage(4, grid->scan.counts);
	bind_storage(5, grid->scan.starts);
	bind_storage(6, grid->samples[grid->current]);
	bind_storage(7, grid->samples[!grid->current]);
}

void grid_sort(struct neighbour_grid *grid, uint32_t cells, GLuint place, const GLuint buffers[4]) {
	scan_run(&grid->scan, cells);
	grid->current = !grid->current;
	grid_bind(grid);
	for (GLuint i = 0; i < 4; i++) {
		bind_storage(i, buffers[i]);
	}
	compute_pass(place, grid->agents, GROUP_SIZE);
}
