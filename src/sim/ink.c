#include "sim/ink.h"

#include "base/maths.h"
#include "gpu/compute.h"

/* As in shaders/sim/ink/ink.glsl. */
#define TILE_SIDE 4

void ink_init(struct ink *ink, struct sim *sim, double trails) {
	sim->afterimage = SIM_TRAIL_LIFETIMES * trails;
	size_t pixels = (size_t)sim->width * (size_t)sim->height;
	size_t tiles = (size_t)divide_up(sim->width, TILE_SIDE) * divide_up(sim->height, TILE_SIDE);
	size_t words = sim_packs_pixels(sim) ? 1 : 2;
	ink->sheet = pool_zeros(&sim->pool, sizeof(uint32_t[TILE_SIDE][TILE_SIDE]) * tiles * words);
	ink->trails = pool_zeros(&sim->pool, sizeof(uint32_t) * pixels);
	ink->resolve_program = sim_program(sim, "sim/ink/resolve.comp", NULL);
}

void ink_begin(const struct ink *ink) {
	bind_storage(3, ink->sheet);
}

void ink_end(const struct ink *ink, struct sim *sim, double trails) {
	sim->afterimage = SIM_TRAIL_LIFETIMES * trails;
	compute_barrier();
	bind_storage(2, ink->trails);
	compute_pixels(ink->resolve_program, sim->width, sim->height);
	compute_barrier();
}
