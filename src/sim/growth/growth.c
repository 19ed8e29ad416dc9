#include "sim/growth/growth.h"

#include "base/maths.h"
#include "gpu/compute.h"

/* The same as in shaders/sim/growth/growth.glsl. */
#define CELLS 32
#define SLICES_A_STEP 2
/* A node's index shares a word with a claim's priority. */
#define NODES_MAX (1U << 22)
#define NODES_MIN 19U
/* Two ways of swaying, at rates that never fall into step. */
#define SECOND_SWAY 2.618
/* The share of the picture's height that one of a young plant's triangles spans. */
#define LARGE_FACE_SHARE 0.03
/* Seconds after which a gust has died away. */
#define GUST_OVER 8.0F

enum {
	STORAGE_OLD,
	STORAGE_NEW,
	STORAGE_RINGS,
	STORAGE_WOOD,
	STORAGE_PLANT,
	STORAGE_CLAIMS, /* when drawing, the poses */
	STORAGE_CROWD, /* the depths */
	STORAGE_SPLICES, /* the ink */
};

static struct budget growth_budget(const double *values) {
	/* A rim takes one more pass over the nodes. */
	double pixels = values[GROWTH_source] == 0 ? 140e3 : 125e3;
	return (struct budget){
		.agents = 5e3, .pixels = pixels, .agents_max = values[GROWTH_population]};
}

static void get_programs(struct growth *growth) {
	struct sim *sim = &growth->sim;
	char variant[64];
	snprintf(variant, sizeof(variant), "TIPPED=%s SPLICING=%s",
		sim->values[GROWTH_source] == 0 ? "true" : "false",
		sim->values[GROWTH_splicing] != 0 ? "true" : "false");
	growth->programs.seed = sim_program(sim, "sim/growth/seed.comp", NULL);
	growth->programs.curve = sim_program(sim, "sim/growth/curve.comp", NULL);
	growth->programs.steer = sim_program(sim, "sim/growth/steer.comp", NULL);
	growth->programs.relax = sim_program(sim, "sim/growth/relax.comp", variant);
	growth->programs.settle = sim_program(sim, "sim/growth/settle.comp", NULL);
	growth->programs.splice = sim_program(sim, "sim/growth/splice.comp", NULL);
	growth->programs.density = sim_program(sim, "sim/growth/survey.comp", NULL);
	growth->programs.sky = sim_program(sim, "sim/growth/survey.comp", "SKY");
	growth->programs.pose = sim_program(sim, "sim/growth/pose.comp", NULL);
	growth->programs.shape = sim_program(sim, "sim/growth/shape.comp", NULL);
	growth->programs.solid = sim_program(sim, "sim/growth/solid.comp", NULL);
	growth->programs.ink = sim_program(sim, "sim/growth/ink.comp", NULL);
	growth->programs.compose = sim_program(sim, "sim/growth/compose.comp", NULL);
}

static void growth_init(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct pool *pool = &sim->pool;
	sim->agents = (uint32_t)clamp(sim->agents, NODES_MIN, NODES_MAX);
	growth_plan(sim, &growth->block);
	size_t pixels = (size_t)sim->width * (size_t)sim->height;
	for (int i = 0; i < 2; i++) {
		growth->nodes[i] = pool_buffer(pool, sizeof(struct node) * sim->agents);
		growth->depths[i] = pool_zeros(pool, sizeof(uint32_t) * pixels);
	}
	growth->rings = pool_buffer(pool, sizeof(struct ring) * sim->agents);
	growth->wood = pool_buffer(pool, sizeof(struct wood) * sim->agents);
	growth->plant =
		pool_buffer(pool, sizeof(struct plant) + sizeof(struct tip) * growth->block.tips);
	growth->claims = pool_buffer(pool, sizeof(uint32_t[2]) * sim->agents);
	growth->crowd = pool_buffer(pool, sizeof(int32_t) * CELLS * CELLS * CELLS);
	growth->density = pool_volume(pool, GL_RGBA16F, CELLS, CELLS, CELLS);
	growth->sky = pool_volume(pool, GL_RGBA16F, CELLS, CELLS, CELLS);
	growth->poses = pool_buffer(pool, sizeof(float[8]) * sim->agents);
	growth->ink = pool_zeros(pool, sizeof(uint32_t) * (sim_packs_pixels(sim) ? 1 : 3) * pixels);
	scan_init(&growth->scan, pool, sim->agents);
	get_programs(growth);
}

static void bind_state(const struct growth *growth) {
	bind_storage(STORAGE_OLD, growth->nodes[!growth->block.side]);
	bind_storage(STORAGE_NEW, growth->nodes[growth->block.side]);
	bind_storage(STORAGE_RINGS, growth->rings);
	bind_storage(STORAGE_WOOD, growth->wood);
	bind_storage(STORAGE_PLANT, growth->plant);
	bind_storage(STORAGE_CLAIMS, growth->claims);
	bind_storage(STORAGE_CROWD, growth->crowd);
	bind_volume(0, growth->density);
	bind_volume(1, growth->sky);
}

static void survey(GLuint program, GLuint volume, uint32_t slices) {
	bind_image(0, volume, GL_RGBA16F);
	compute_items(program, CELLS * CELLS * slices, GROUP_SIZE);
}

/* Begins a new plant, which differs from every earlier one. */
static void sprout(struct growth *growth) {
	struct growth_block *block = &growth->block;
	block->life_key = sim_step_key(&growth->sim);
	block->now = 0;
	block->rewound = 0;
	block->sky_slice = 0;
	sim_write_block(&growth->sim, block);
	bind_state(growth);
	uint32_t square = (2 * block->rings + 1) * (2 * block->rings + 1);
	compute_pass(growth->programs.seed,
		(uint32_t)fmax(fmax(square, block->capacity), CELLS * CELLS * CELLS), GROUP_SIZE);
	survey(growth->programs.density, growth->density, CELLS);
	compute_barrier();
	survey(growth->programs.sky, growth->sky, CELLS);
	compute_barrier();
}

static void growth_seed(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	growth->orbit = 0;
	growth->sway_phases[0] = growth->sway_phases[1] = 0;
	growth->block.orbit = 0;
	growth->block.gust[2] = GUST_OVER;
	sprout(growth);
}

static float turn(double *phase, double rate) {
	*phase += rate * SIM_DT;
	*phase -= floor(*phase);
	return (float)(TAU * *phase);
}

static void move_clocks(struct growth *growth) {
	const double *values = growth->sim.values;
	struct growth_block *block = &growth->block;
	block->now++;
	block->side = !block->side;
	block->key = sim_step_key(&growth->sim);
	block->sky_slice = (block->sky_slice + SLICES_A_STEP) % CELLS;
	if (block->rewound > 0 || block->now * SIM_DT > values[GROWTH_lifetime]) {
		block->rewound += (float)(SIM_DT / values[GROWTH_rewind]);
	}
	block->orbit = turn(&growth->orbit, values[GROWTH_orbit_speed] / 360);
	block->orbit_step = (float)(radians(values[GROWTH_orbit_speed]) * SIM_DT);
	for (int i = 0; i < 2; i++) {
		double rate = values[GROWTH_sway_rate] * (i ? SECOND_SWAY : 1);
		block->sway[i] = turn(&growth->sway_phases[i], rate);
		block->sway[2 + i] = (float)(TAU * rate * SIM_DT);
	}
	block->gust[2] = fminf(block->gust[2] + (float)SIM_DT, GUST_OVER);
}

static void growth_step(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct growth_block *block = &growth->block;
	if (block->rewound >= 1) {
		sprout(growth);
	}
	move_clocks(growth);
	sim_write_block(sim, block);
	bind_state(growth);
	if (sim->values[GROWTH_source] != 0) {
		compute_items(growth->programs.curve, block->capacity, GROUP_SIZE);
	}
	compute_pass(growth->programs.steer, block->tips, GROUP_SIZE);
	compute_pass(growth->programs.relax, block->capacity, GROUP_SIZE);
	survey(growth->programs.density, growth->density, SLICES_A_STEP);
	bind_storage(STORAGE_SPLICES, growth->scan.counts);
	compute_pass(growth->programs.settle, block->capacity, GROUP_SIZE);
	survey(growth->programs.sky, growth->sky, SLICES_A_STEP);
	scan_run(&growth->scan, block->capacity);
	bind_state(growth);
	bind_storage(STORAGE_SPLICES, growth->scan.starts);
	compute_pass(growth->programs.splice, block->capacity, GROUP_SIZE);
}

static void growth_burst(struct sim *sim, const double place[2]) {
	struct growth_block *block = &((struct growth *)sim)->block;
	block->gust[0] = (float)place[0];
	block->gust[1] = (float)place[1];
	block->gust[2] = 0;
	sim_write_block(sim, block);
}

static void growth_draw(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	uint32_t capacity = growth->block.capacity;
	growth->depth_side = !growth->depth_side;
	bind_state(growth);
	bind_storage(STORAGE_CLAIMS, growth->poses);
	bind_storage(STORAGE_CROWD, growth->depths[growth->depth_side]);
	bind_storage(STORAGE_SPLICES, growth->ink);
	compute_pass(growth->programs.pose, capacity, GROUP_SIZE);
	uint32_t team = compute_teams(
		sim->pool.gpu, growth->programs.solid, capacity, LARGE_FACE_SHARE * sim->height);
	compute_pass(growth->programs.solid, capacity * team, GROUP_SIZE);
	compute_pass(growth->programs.ink, capacity + growth->block.tips, GROUP_SIZE);
	bind_storage(STORAGE_OLD, growth->depths[!growth->depth_side]);
	compute_pixels(growth->programs.compose, sim->width, sim->height);
	compute_barrier();
}

uint32_t growth_shape(struct growth *growth) {
	struct sim *sim = &growth->sim;
	bind_block(BLOCK_PARAMS, sim->params_block);
	bind_block(BLOCK_STEP, sim->step_block);
	bind_state(growth);
	bind_storage(STORAGE_CLAIMS, growth->poses);
	compute_pass(growth->programs.shape, growth->block.capacity, GROUP_SIZE);
	struct plant plant;
	bool read = buffer_read(growth->plant, 0, &plant, sizeof(plant));
	return read ? plant.count[growth->block.side] : 0;
}

static const struct param params[] = {
#define PARAM PARAM_ENTRY
#include "sim/growth/params.def"
#undef PARAM
};

static const struct macro_move moves[] = {
#include "sim/growth/macros.def"
};

const struct system growth_system = {
	.name = "growth",
	.palette = "gilt",
	.params = params,
	.param_count = COUNT_OF(params),
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct growth),
			.step_block_size = sizeof(struct growth_block),
			.agent_bytes = sizeof(struct ring),
			.dump_header = "x,y,vx,vy,z,vz,id,kind",
			.budget = growth_budget,
			.init = growth_init,
			.seed = growth_seed,
			.step = growth_step,
			.burst = growth_burst,
			.draw = growth_draw,
			.dump = growth_dump,
			.dump_mesh = growth_dump_mesh,
		},
};
