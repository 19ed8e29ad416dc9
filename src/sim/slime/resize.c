/*
 * Adds or drops slime agents, and copies a running pattern into a new sim. Positions are fractions
 * of the world, and an even spread of any number of agents leaves a trail of 1, so no stored value
 * has to be rescaled.
 */
#include "sim/slime/resize.h"

#include "gpu/compute.h"
#include "gpu/transfer.h"
#include "sim/slime/passes.h"
#include "sim/slime/step_block.h"

/* As in shaders/sim/slime/resample.comp. */
enum {
	LOCATION_OLD_COUNT,
	LOCATION_RATIO,
};

void slime_set_agents(struct sim *sim, uint32_t previous) {
	struct slime *slime = (struct slime *)sim;
	slime_write_block(slime);

	/* The ratio is rounded up, so that the last new slot reaches the last old one. */
	uint64_t ratio = (((uint64_t)previous << 32) + sim->agents - 1) / sim->agents;
	GLuint program = sim->programs[SLIME_PASS_RESAMPLE];
	glProgramUniform1ui(program, LOCATION_OLD_COUNT, previous);
	glProgramUniform2ui(program, LOCATION_RATIO, (uint32_t)(ratio >> 32), (uint32_t)ratio);
	bind_storage(0, slime->agents[0]);
	bind_storage(4, slime->agents[1]);
	compute_pass(program, sim->agents, GROUP_SIZE);
	slime_swap_agents(slime);
	slime->sort_progress = 1;
}

void slime_carry_over(struct sim *sim, const struct sim *from) {
	struct slime *slime = (struct slime *)sim;
	const struct slime *old = (const struct slime *)from;
	slime->latest = old->latest;
	slime->sort_progress = 1;
	for (int i = 0; i < 4; i++) {
		slime->phases[i] = old->phases[i];
	}
	slime_write_block(slime);

	transfer_buffer(slime->agents[0], old->agents[0], sizeof(struct slime_agent) * sim->agents);
	for (int i = 0; i < 2; i++) {
		struct transfer_picture trail = {slime->trail[i], sim->width, sim->height};
		struct transfer_picture density = {slime->density[i], sim->width, sim->height};
		transfer_texture(sim->pool.gpu, trail, slime->format, old->trail[i]);
		transfer_texture(sim->pool.gpu, density, slime->format, old->density[i]);
	}
}
