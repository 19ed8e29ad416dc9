/* Allocates the boids' state, runs the passes that seed and step it, and writes it as CSV. */
#define LOG_MODULE "boids"
#include "sim/boids/boids.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/agent_dump.h"
#include "sim/boids/draw.h"
#include "sim/boids/grid.h"
#include "sim/boids/obstacles.h"
#include "sim/boids/passes.h"
#include "sim/boids/resize.h"
#include "sim/boids/step_block.h"

/* The size of the obstacles' texture along the picture's short side. */
#define OBSTACLE_SHORT_SIDE 270
/* The least is not a power of two, so that one primed program suits every preset. */
#define OBSTACLE_SIDE_MIN 3
#define OBSTACLE_SIDE_MAX 2048
/*
 * The grid has room for this many cells. If a short radius calls for more, cells are made larger.
 */
#define CELLS_PER_9_BOIDS 4
#define CELLS_MIN 16384

static struct budget boids_budget(const double *values) {
	return (struct budget){.agents = 8e3, .pixels = 240e3, .agents_max = values[BOIDS_population]};
}

static int choose_variant(const double *values, const struct gpu_caps *caps) {
	return (values[BOIDS_species] > 1 ? BOIDS_VARIANT_SPECIES : 0) |
		(caps->many_registers ? BOIDS_VARIANT_MANY_REGISTERS : 0);
}

static unsigned boids_variants(const double *values, const struct gpu_caps *caps) {
	return VARIANT_BIT(choose_variant(values, caps));
}

static void init_obstacles(struct boids *boids) {
	struct sim *sim = &boids->sim;
	boids->block.has_obstacles = sim->assets->image.pixels || sim->assets->shape_count > 0;
	double scale = boids->block.has_obstacles ? OBSTACLE_SHORT_SIDE / SIM_SHORT_SIDE : 0;
	int width = (int)clamp(round(sim->world_width * scale), OBSTACLE_SIDE_MIN, OBSTACLE_SIDE_MAX);
	int height = (int)clamp(round(sim->world_height * scale), OBSTACLE_SIDE_MIN, OBSTACLE_SIDE_MAX);
	boids->obstacles = pool_texture(&sim->pool, GL_R16F, width, height, GL_CLAMP_TO_EDGE);
	float *distances =
		obstacle_distances(sim->assets, sim->world_width, sim->world_height, width, height);
	if (!distances) {
		log_errno("cannot lay out the obstacles");
		sim->pool.gpu->failed = true;
	} else if (!sim->pool.gpu->failed) {
		glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RED, GL_FLOAT, distances);
	}
	free(distances);
}

static void boids_init(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	struct pool *pool = &sim->pool;
	boids->agents = pool_buffer(pool, sizeof(struct boid) * sim->capacity);
	boids->bodies = pool_buffer(pool, sizeof(float[4]) * sim->capacity);
	boids->labels = pool_buffer(pool, sizeof(uint32_t) * sim->capacity);
	for (int i = 0; i < 2; i++) {
		boids->predators[i] = pool_buffer(pool, sizeof(struct predator) * BOIDS_PREDATORS_MAX);
	}
	boids->dropped = pool_buffer(pool, sizeof(struct boid[BOIDS_DROPPED_MAX]));
	boids->cell_capacity = sim->capacity / 9 * CELLS_PER_9_BOIDS + CELLS_MIN;
	boids_choose_scale(boids);
	grid_init(&boids->grid, pool, sim->capacity, grid_thinned_cells(boids->cell_capacity));
	init_obstacles(boids);
	ink_init(&boids->ink, sim, sim->values[BOIDS_trails]);
	sim_use_variant(sim, choose_variant(sim->values, &pool->gpu->caps));
}

static void boids_seed(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	for (int i = 0; i < 4; i++) {
		boids->phases[i] = TAU * random_unit(~sim->seed, i);
	}
	boids->tail_phase = 0;
	boids->fade_progress = 1;
	boids_advance_block(boids);
	boids_write_block(boids);
	boids_bind_state(boids);
	compute_items(sim->programs[BOIDS_PASS_SEED], sim->agents + BOIDS_PREDATORS_MAX, GROUP_SIZE);
	boids_sort(boids);
}

static void boids_step(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	boids_advance_block(boids);
	boids_write_block(boids);
	boids_bind_state(boids);
	compute_items(sim->programs[BOIDS_PASS_MOVE], sim->agents, GROUP_SIZE);
	if (sim->values[BOIDS_predators] > 0) {
		GLuint next = boids->predators[1];
		bind_storage(0, next);
		compute_items(sim->programs[BOIDS_PASS_HUNT], BOIDS_PREDATORS_MAX, GROUP_SIZE);
		boids->predators[1] = boids->predators[0];
		boids->predators[0] = next;
	}
	boids_sort(boids);
}

static void dump_boid(const struct sim *sim, FILE *file, const void *data) {
	const struct boids *boids = (const struct boids *)sim;
	const struct boid *boid = data;
	double speed = boids_cruising_speed(boids) / BOIDS_CRUISE;
	double px = 1.0 / boids->block.ticks_per_px;
	fprintf(file, "%.4f,%.4f,%.3f,%.3f,%u,0,%u\n", (boid->x & 0xffffff) * px, boid->y * px,
		boid->vx * speed, boid->vy * speed, boid->label / 4, boid->label % 4 + 1);
}

static void dump_predator(const struct sim *sim, FILE *file, const void *data) {
	const struct predator *predator = data;
	fprintf(file, "%.4f,%.4f,%.3f,%.3f,%u,1,0\n", predator->x, predator->y, predator->vx,
		predator->vy, sim->agents + predator->id);
}

static bool boids_dump(struct sim *sim, FILE *file) {
	const struct boids *boids = (const struct boids *)sim;
	return sim_dump_rows(sim, file, boids->agents, sim->agents, sizeof(struct boid), dump_boid) &&
		sim_dump_rows(sim, file, boids->predators[0], (size_t)sim->values[BOIDS_predators],
			sizeof(struct predator), dump_predator);
}

static const struct macro_move moves[] = {
#include "sim/boids/macros.def"
};

const struct system boids_system = {
	.name = "boids",
	.palette = "abyss",
	.params = boids_params,
	.param_count = BOIDS_PARAM_COUNT,
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct boids),
			.step_block_size = sizeof(struct boids_block),
			.agent_bytes = sizeof(struct boid),
			.dump_header = "x,y,vx,vy,id,kind,species",
			.budget = boids_budget,
			.passes = &boids_passes,
			.variants = boids_variants,
			.init = boids_init,
			.seed = boids_seed,
			.step = boids_step,
			.draw = boids_draw,
			.set_agents = boids_set_agents,
			.carry_over = boids_carry_over,
			.dump = boids_dump,
		},
};
