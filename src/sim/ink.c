/* Owns ink's buffers of sums and trails, and runs the pass that paints the canvas from them. */
#include "sim/ink.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"
#include "gpu/transfer.h"
#include "sim/textures.h"

static const struct pass resolve_pass = {
	.path = "sim/ink/resolve.comp", .updates = "InkSums Trails"};

const struct pass_list ink_passes = {
	.name = "ink",
	.passes = &resolve_pass,
	.count = 1,
	.textures = (const struct pass_texture[]){SIM_PALETTE_TEXTURE, {0}},
	.inherits_params = true,
};

void ink_init(struct ink *ink, struct sim *sim, double trails) {
	sim->afterimage = SIM_TRAIL_LIFETIMES * trails;
	size_t pixels = (size_t)sim->width * (size_t)sim->height;
	size_t tiles =
		(size_t)divide_up(sim->width, INK_TILE_SIDE) * divide_up(sim->height, INK_TILE_SIDE);
	size_t words = sim_packs_pixels(sim) ? 1 : 2;
	ink->sums =
		pool_zeros(&sim->pool, sizeof(uint32_t[INK_TILE_SIDE][INK_TILE_SIDE]) * tiles * words);
	ink->trails = pool_zeros(&sim->pool, sizeof(uint32_t) * pixels);
	struct pass_list list = pass_list_within(&ink_passes,
		&(struct pass_list){
			.params = sim->system->params, .param_count = sim->system->param_count});
	ink->programs = programs_get(sim->pool.gpu, &list, 0);
}

void ink_carry_over(
	struct ink *to, struct sim *to_sim, const struct ink *from, const struct sim *from_sim) {
	transfer_pixels(to_sim->pool.gpu,
		(struct transfer_picture){to->trails, to_sim->width, to_sim->height},
		(struct transfer_picture){from->trails, from_sim->width, from_sim->height},
		PIXEL_TWO_HALVES);
}

void ink_begin(const struct ink *ink) {
	bind_storage(3, ink->sums);
}

void ink_end(const struct ink *ink, struct sim *sim, double trails) {
	sim->afterimage = SIM_TRAIL_LIFETIMES * trails;
	compute_barrier();
	bind_storage(2, ink->trails);
	compute_pixels(ink->programs[0], sim->width, sim->height);
	compute_barrier();
}
