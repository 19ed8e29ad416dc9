#include "sim/ink.h"

#include "gpu/compute.h"

/* After this many times `trails`, the brightest trail is gone. */
#define TRAIL_LIFETIMES 16

void ink_init(struct ink *ink, struct sim *sim, double trails) {
	sim->afterimage = TRAIL_LIFETIMES * trails;
	size_t pixels = (size_t)sim->width * (size_t)sim->height;
	ink->sheet = pool_zeros(&sim->pool, sizeof(uint32_t[2]) * pixels);
	ink->trails = pool_zeros(&sim->pool, sizeof(uint32_t) * pixels);
	ink->resolve_program = sim_program(sim, "sim/ink/resolve.comp", NULL);
}

void ink_begin(const struct ink *ink) {
	bind_storage(3, ink->sheet);
}

void ink_end(const struct ink *ink, struct sim *sim, double trails) {
	sim->afterimage = TRAIL_LIFETIMES * trails;
	compute_barrier();
	bind_storage(2, ink->trails);
	compute_pixels(ink->resolve_program, sim->width, sim->height);
	compute_barrier();
}
