#define LOG_MODULE "boids"
#include "sim/boids/boids.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/boids/obstacles.h"
#include "sim/boids/passes.h"
#include "sim/boids/step_block.h"

/* The size of the obstacles' texture along the picture's short side. */
#define OBSTACLE_SHORT_SIDE 270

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
	int width = (int)clamp(round(sim->world_width * scale), 1, 2048);
	int height = (int)clamp(round(sim->world_height * scale), 1, 2048);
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
	boids_choose_scale(boids);
	boids->agents = pool_buffer(pool, sizeof(struct boid) * sim->agents);
	boids->bodies = pool_buffer(pool, sizeof(float[4]) * sim->agents);
	boids->labels = pool_buffer(pool, sizeof(uint32_t) * sim->agents);
	for (int i = 0; i < 2; i++) {
		boids->predators[i] = pool_buffer(pool, sizeof(struct predator) * BOIDS_PREDATORS_MAX);
	}
	boids->cell_capacity = sim->agents / 9 * 4 + 16384;
	grid_init(&boids->grid, pool, sim->agents, grid_thinned_cells(boids->cell_capacity));
	init_obstacles(boids);
	ink_init(&boids->ink, sim, sim->values[BOIDS_trails]);
	sim_use_variant(sim, choose_variant(sim->values, &pool->gpu->caps));
}

void boids_sort(struct boids *boids) {
	const int32_t *cells = boids->block.next_grid.cells;
	compute_barrier();
	grid_sort(&boids->grid, grid_thinned_cells((uint32_t)(cells[0] * cells[1])),
		boids->sim.programs[BOIDS_PASS_PLACE],
		(GLuint[]){boids->agents, boids->bodies, boids->labels, 0});
}

static void bind_state(const struct boids *boids) {
	bind_storage(0, boids->agents);
	bind_storage(1, boids->bodies);
	bind_storage(2, boids->labels);
	bind_storage(3, boids->predators[0]);
	grid_bind(&boids->grid);
	bind_texture(0, boids->obstacles);
}

static void boids_seed(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	for (int i = 0; i < 4; i++) {
		boids->phases[i] = TAU * random_unit(~sim->seed, i);
	}
	boids->tail_phase = 0;
	boids_write_block(boids);
	bind_state(boids);
	compute_items(sim->programs[BOIDS_PASS_SEED], sim->agents + BOIDS_PREDATORS_MAX, GROUP_SIZE);
	boids_sort(boids);
}

static void boids_step(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	boids_write_block(boids);
	bind_state(boids);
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

/*
 * A boid's length in canvas pixels, before its species' factor. The length is capped because the
 * cost of drawing grows with the area that is covered.
 */
static double drawn_length(const struct boids *boids) {
	const struct sim *sim = &boids->sim;
	double species = sim->values[BOIDS_species];
	double mean_square = 0;
	for (int i = 0; i < species; i++) {
		mean_square += pow(boids->block.sizes[i], 2) / species;
	}
	double most = sqrt(BOIDS_COVER_MAX * sim->width * sim->height / (sim->agents * mean_square));
	return fmin(sim->values[BOIDS_size] * boids->block.zoom * sim->width / sim->world_width, most);
}

static void boids_draw(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	bind_storage(0, boids->agents);
	bind_storage(1, boids->predators[0]);
	ink_begin(&boids->ink);
	double length = drawn_length(boids);
	glProgramUniform1f(sim->programs[BOIDS_PASS_DRAW], 1, (float)length);
	uint32_t team =
		compute_teams(sim->pool.gpu, sim->programs[BOIDS_PASS_DRAW], sim->agents, length);
	/* A whole group draws each predator. */
	uint32_t groups =
		divide_up(sim->agents * team, GROUP_SIZE) + (uint32_t)sim->values[BOIDS_predators];
	compute_items(sim->programs[BOIDS_PASS_DRAW], groups, 1);
	ink_end(&boids->ink, sim, sim->values[BOIDS_trails]);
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
			.dump = boids_dump,
		},
};
