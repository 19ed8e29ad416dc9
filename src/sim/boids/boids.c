#define LOG_MODULE "boids"
#include "sim/boids/boids.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/boids/obstacles.h"

#define TICKS_A_RADIUS 1024
/* Floats hold whole numbers exactly up to twice this, which leaves room to look across the wrap. */
#define TICKS_MAX 0x1p23
/* Slow boids with a long sight get finer ticks, so that they still glide. */
#define TICKS_A_STRIDE_MIN 24
/* Cells smaller than the radius fit the circle better, so fewer boids are looked at in vain. */
#define CELLS_A_RADIUS 3.0
/* The cells that a boid searches cover this many times its circle of sight. */
#define SEARCH_EXCESS 1.45
/* Enough for a small GPU to show a preset written for a million. */
#define ZOOM_MAX 10
#define OBSTACLE_SHORT_SIDE 270
/* Seconds in which a goal crosses the picture, and in which it waxes or wanes. */
#define GOAL_ROAM_TIME 50.0
#define GOAL_MOOD_TIME 14.0
#define TAIL_BEATS 2.2

static struct budget boids_budget(const double *values) {
	return (struct budget){.agents = 8e3, .pixels = 240e3, .agents_max = values[BOIDS_population]};
}

/*
 * Cruising speed in px/s. Many small boids swim more lengths a second than a few large ones, or
 * the picture would stand still.
 */
static double cruising_speed(const struct boids *boids) {
	return boids->sim.values[BOIDS_speed] * sqrt((double)boids->block.zoom);
}

static void choose_scale(struct boids *boids) {
	const struct sim *sim = &boids->sim;
	struct boids_block *block = &boids->block;
	/* A population is written for 16:9. In any other shape, boids keep as many neighbours. */
	double area = sim->world_width * sim->world_height / (SIM_SHORT_SIDE * SIM_SHORT_SIDE * 16 / 9);
	block->zoom = (float)fmin(sqrt(area * sim->values[BOIDS_population] / sim->agents), ZOOM_MAX);

	double radius = sim->values[BOIDS_radius] * block->zoom;
	double ticks = clamp(TICKS_A_STRIDE_MIN / (cruising_speed(boids) * SIM_DT),
		TICKS_A_RADIUS / radius, 2 * TICKS_A_RADIUS / radius);
	ticks = fmin(ticks, TICKS_MAX / fmax(sim->world_width, sim->world_height));
	block->ticks_a_px = (float)ticks;
	block->world[0] = (float)sim->world_width;
	block->world[1] = (float)sim->world_height;
	block->ticks[0] = (float)floor(sim->world_width * ticks);
	block->ticks[1] = (float)floor(sim->world_height * ticks);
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
	choose_scale(boids);
	boids->agents = pool_buffer(pool, sizeof(struct boid) * sim->agents);
	boids->bodies = pool_buffer(pool, sizeof(float[4]) * sim->agents);
	boids->names = pool_buffer(pool, sizeof(uint32_t) * sim->agents);
	for (int i = 0; i < 2; i++) {
		boids->predators[i] = pool_buffer(pool, sizeof(struct predator) * BOIDS_PREDATORS_MAX);
	}
	boids->cell_capacity = sim->agents / 9 * 4 + 16384;
	grid_init(&boids->grid, pool, sim->agents, grid_thinned_cells(boids->cell_capacity));
	init_obstacles(boids);
	ink_init(&boids->ink, sim, sim->values[BOIDS_trails]);

	char defines[32];
	snprintf(defines, sizeof(defines), "%s%s", sim->values[BOIDS_species] > 1 ? "SPECIES" : "",
		pool->gpu->caps.many_registers ? " MANY_REGISTERS" : "");
	boids->programs.seed = sim_program(sim, "sim/boids/seed.comp", NULL);
	boids->programs.move = sim_program(sim, "sim/boids/move.comp", defines);
	boids->programs.place = sim_program(sim, "sim/boids/place.comp", NULL);
	boids->programs.hunt = sim_program(sim, "sim/boids/hunt.comp", NULL);
	boids->programs.draw = sim_program(sim, "sim/boids/draw.comp", NULL);
}

/* A step searches the grid that the step before built, so a new radius acts a step later. */
static void describe_grid(struct boids *boids) {
	struct boids_block *block = &boids->block;
	block->grid = block->next_grid;
	block->radius = (float)boids->next_radius;
	/* No boid may see another twice round the world. */
	double limit = 0.3 * fminf(block->ticks[0], block->ticks[1]);
	boids->next_radius =
		clamp(boids->sim.values[BOIDS_radius] * block->zoom * block->ticks_a_px, 1, limit);

	double cells[2] = {CELLS_A_RADIUS * block->ticks[0] / boids->next_radius,
		CELLS_A_RADIUS * block->ticks[1] / boids->next_radius};
	double coarsen = fmin(1, sqrt(boids->cell_capacity / (cells[0] * cells[1])));
	for (int i = 0; i < 2; i++) {
		block->next_grid.cells[i] = (int32_t)fmax(1, floor(cells[i] * coarsen));
		block->next_grid.per_tick[i] = (float)block->next_grid.cells[i] / block->ticks[i];
	}
}

static void describe_thinning(struct boids *boids) {
	struct boids_block *block = &boids->block;
	double searched = SEARCH_EXCESS * TAU / 2 * boids->next_radius * boids->next_radius;
	double evenly = boids->sim.agents * searched / block->ticks[0] / block->ticks[1];
	block->thinning = (struct grid_thinning){
		.parity = !block->thinning.parity,
		.key = (uint32_t)random_bits(sim_step_key(&boids->sim), 1),
		.share_max = (float)fmin(1, BOIDS_EVEN_BUDGET / evenly),
		.budget = BOIDS_LOOK_BUDGET,
	};
}

static void describe_goals(struct boids *boids) {
	double time = (double)boids->sim.steps * SIM_DT;
	for (int i = 0; i < BOIDS_GOALS_MAX; i++) {
		uint64_t seed = random_bits(~boids->sim.seed, 100 + i);
		float *goal = boids->block.goals[i];
		double roamed = time / GOAL_ROAM_TIME + i * 0.37;
		goal[0] = (float)(mix(0.1, 0.9, random_curve(seed + 1, roamed)) * boids->sim.world_width);
		goal[1] =
			(float)(mix(0.15, 0.85, random_curve(seed + 2, roamed)) * boids->sim.world_height);
		goal[2] = (float)ease(2 * random_curve(seed + 3, time / GOAL_MOOD_TIME + i * 0.37) - 0.4);
		goal[3] = i % 2 ? -1 : 1;
	}
}

static void write_block(struct boids *boids) {
	static const double rates[4] = {0.0310, -0.0427, 0.0563, -0.0781};
	struct sim *sim = &boids->sim;
	struct boids_block *block = &boids->block;
	describe_grid(boids);
	describe_thinning(boids);
	describe_goals(boids);
	sim_liking_matrix(&sim->values[BOIDS_liking], block->liking);
	for (int i = 0; i < 4; i++) {
		boids->phases[i] = fmod(boids->phases[i] + rates[i] * SIM_DT, TAU);
		block->phases[i] = (float)boids->phases[i];
		block->sizes[i] = (float)sim->values[BOIDS_size_1 + i];
	}
	boids->tail_phase = fmod(boids->tail_phase + TAIL_BEATS * SIM_DT, 1);
	block->tail_phase = (float)boids->tail_phase;
	block->stride = (float)(cruising_speed(boids) * SIM_DT * block->ticks_a_px);
	block->view = sim_view_edge(sim->values[BOIDS_perception_angle]);
	block->agents = sim->agents;
	block->key = sim_step_key(sim);
	sim_write_block(sim, block);
}

void boids_sort(struct boids *boids) {
	const int32_t *cells = boids->block.next_grid.cells;
	compute_barrier();
	grid_sort(&boids->grid, grid_thinned_cells((uint32_t)(cells[0] * cells[1])),
		boids->programs.place, (GLuint[]){boids->agents, boids->bodies, boids->names, 0});
}

static void bind_state(const struct boids *boids) {
	bind_storage(0, boids->agents);
	bind_storage(1, boids->bodies);
	bind_storage(2, boids->names);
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
	write_block(boids);
	bind_state(boids);
	compute_items(boids->programs.seed, sim->agents + BOIDS_PREDATORS_MAX, GROUP_SIZE);
	boids_sort(boids);
}

static void boids_step(struct sim *sim) {
	struct boids *boids = (struct boids *)sim;
	write_block(boids);
	bind_state(boids);
	compute_items(boids->programs.move, sim->agents, GROUP_SIZE);
	if (sim->values[BOIDS_predators] > 0) {
		GLuint next = boids->predators[1];
		bind_storage(0, next);
		compute_items(boids->programs.hunt, BOIDS_PREDATORS_MAX, GROUP_SIZE);
		boids->predators[1] = boids->predators[0];
		boids->predators[0] = next;
	}
	boids_sort(boids);
}

/* In canvas pixels, before the species' scales. Drawing costs as the area that is covered. */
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
	glProgramUniform1f(boids->programs.draw, 1, (float)length);
	uint32_t team = compute_teams(sim->pool.gpu, boids->programs.draw, sim->agents, length);
	/* A whole group draws each predator. */
	uint32_t groups =
		divide_up(sim->agents * team, GROUP_SIZE) + (uint32_t)sim->values[BOIDS_predators];
	compute_items(boids->programs.draw, groups, 1);
	ink_end(&boids->ink, sim, sim->values[BOIDS_trails]);
}

static void dump_boid(const struct sim *sim, FILE *file, const void *data) {
	const struct boids *boids = (const struct boids *)sim;
	const struct boid *boid = data;
	double speed = cruising_speed(boids) / BOIDS_CRUISE;
	double px = 1.0 / boids->block.ticks_a_px;
	fprintf(file, "%.4f,%.4f,%.3f,%.3f,%u,0,%u\n", (boid->x & 0xffffff) * px, boid->y * px,
		boid->vx * speed, boid->vy * speed, boid->name / 4, boid->name % 4 + 1);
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

static const struct param params[] = {
#define PARAM PARAM_ENTRY
#include "sim/boids/params.def"
#undef PARAM
};

static const struct macro_move moves[] = {
#include "sim/boids/macros.def"
};

const struct system boids_system = {
	.name = "boids",
	.palette = "abyss",
	.params = params,
	.param_count = COUNT_OF(params),
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct boids),
			.step_block_size = sizeof(struct boids_block),
			.agent_bytes = sizeof(struct boid),
			.dump_header = "x,y,vx,vy,id,kind,species",
			.budget = boids_budget,
			.init = boids_init,
			.seed = boids_seed,
			.step = boids_step,
			.draw = boids_draw,
			.dump = boids_dump,
		},
};
