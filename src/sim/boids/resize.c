/* Adds or drops boids, and copies a running flock into a new sim: see resize.h. */
#include "sim/boids/resize.h"

#include <string.h>

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/transfer.h"
#include "sim/boids/grid.h"
#include "sim/boids/passes.h"
#include "sim/boids/step_block.h"

/* As in order_by_id.comp and populate.comp, in shaders/sim/boids/. */
enum {
	LOCATION_OLD_COUNT,
	LOCATION_OLD_TICK,
	LOCATION_OLD_RADIUS,
};

/* Puts the boids of `old` into boids->bodies, which is free until the grid is sorted again. */
static void order_by_id(struct boids *boids, const struct boids *old, uint32_t old_count) {
	GLuint program = boids->sim.programs[BOIDS_PASS_ORDER_BY_ID];
	glProgramUniform1ui(program, LOCATION_OLD_COUNT, old_count);
	bind_storage(0, old->agents);
	bind_storage(1, boids->bodies);
	compute_pass(program, old_count, GROUP_SIZE);
}

/*
 * Makes sim->agents boids from what order_by_id left, in a scale and a grid that suit that count.
 */
static void populate(struct boids *boids, const struct boids *old, uint32_t old_count) {
	/* `old` may be `boids` itself, so its block is copied before the scale changes. */
	const struct boids_block before = old->block;
	boids_choose_scale(boids);
	boids_write_block(boids);
	grid_set_agents(&boids->grid, &boids->sim.pool, boids->sim.agents);

	GLuint program = boids->sim.programs[BOIDS_PASS_POPULATE];
	glProgramUniform1ui(program, LOCATION_OLD_COUNT, old_count);
	glProgramUniform2f(program, LOCATION_OLD_TICK, boids->block.ticks[0] / before.ticks[0],
		boids->block.ticks[1] / before.ticks[1]);
	glProgramUniform1f(program, LOCATION_OLD_RADIUS, before.radius);
	boids_bind_state(boids);
	compute_items(program, boids->sim.agents, GROUP_SIZE);
	boids_sort(boids);
}

void boids_set_agents(struct sim *sim, uint32_t previous) {
	struct boids *boids = (struct boids *)sim;
	order_by_id(boids, boids, previous);
	boids->fade_progress = 0;
	struct boids_fade *fade = &boids->block.fade;
	*fade = (struct boids_fade){
		.dropped_ticks = {boids->block.ticks[0], boids->block.ticks[1]},
		.old_count = previous,
	};
	if (sim->agents < previous) {
		fade->dropped_count = (uint32_t)fmin(previous - sim->agents, BOIDS_DROPPED_MAX);
		transfer_range(boids->dropped, 0, boids->bodies, sizeof(struct boid) * sim->agents,
			sizeof(struct boid) * fade->dropped_count);
	}
	populate(boids, boids, previous);
}

void boids_carry_over(struct sim *sim, const struct sim *from) {
	struct boids *boids = (struct boids *)sim;
	const struct boids *old = (const struct boids *)from;
	memcpy(boids->phases, old->phases, sizeof(boids->phases));
	boids->tail_phase = old->tail_phase;
	boids->fade_progress = old->fade_progress;
	boids->block.fade = old->block.fade;
	boids->block.thinning = old->block.thinning;
	transfer_buffer(boids->dropped, old->dropped, sizeof(struct boid[BOIDS_DROPPED_MAX]));
	transfer_buffer(
		boids->predators[0], old->predators[0], sizeof(struct predator[BOIDS_PREDATORS_MAX]));
	grid_carry_over(&boids->grid, &old->grid);
	ink_carry_over(&boids->ink, sim, &old->ink, from);
	order_by_id(boids, old, sim->agents);
	populate(boids, old, sim->agents);
}
