/* Binds the boids' buffers, and sorts the boids into their neighbour grid. */
#include "sim/boids/grid.h"

#include "gpu/compute.h"
#include "sim/boids/passes.h"

void boids_bind_state(const struct boids *boids) {
	bind_storage(0, boids->agents);
	bind_storage(1, boids->bodies);
	bind_storage(2, boids->labels);
	bind_storage(3, boids->predators[0]);
	grid_bind(&boids->grid);
	bind_texture(0, boids->obstacles);
}

void boids_sort(struct boids *boids) {
	const int32_t *cells = boids->block.next_grid.cells;
	compute_barrier();
	grid_sort(&boids->grid, grid_thinned_cells((uint32_t)(cells[0] * cells[1])),
		boids->sim.programs[BOIDS_PASS_PLACE],
		(GLuint[]){boids->agents, boids->bodies, boids->labels, 0});
}
