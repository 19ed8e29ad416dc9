/* Allocates growth's buffers, and runs the passes that seed, step, resize and draw. */
#include "sim/growth/growth.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/transfer.h"
#include "sim/growth/dump.h"
#include "sim/growth/plan.h"
#include "sim/growth/raster.h"
#include "sim/textures.h"

#define CELL_COUNT (DENSITY_CELLS * DENSITY_CELLS * DENSITY_CELLS)
/* The slices of the density and sky volumes that each step updates. */
#define SLICES_A_STEP 2
/* The smallest plant is a disc of two rings, which has this many nodes. */
#define NODES_MIN 19U
#define NODES_MAX (1U << NODE_INDEX_BITS)
/* The rate of the second way of swaying over that of the first. The two never fall into step. */
#define SECOND_SWAY 2.618
/* The share of the picture's height that one of a young plant's triangles spans. */
#define LARGE_FACE_SHARE 0.03
/* Seconds after which a gust has died away. */
#define GUST_SECONDS 8.0F

enum growth_pass {
#define PASS(id, ...) PASS_##id,
#include "sim/growth/passes.def"
#undef PASS
};

/* A variant's index is the sum of these. In a tipped mesh, the heat comes from tips. */
enum {
	VARIANT_TIPPED = 1,
	VARIANT_SPLICING = 2,
};

static struct budget growth_budget(const double *values) {
	/* A mesh that grows at its rim takes one more pass over the nodes, so it gets fewer pixels. */
	double pixels = values[GROWTH_source] == 0 ? 140e3 : 125e3;
	return (struct budget){
		.agents = 5e3, .pixels = pixels, .agents_max = values[GROWTH_population]};
}

static unsigned growth_variants(const double *values, const struct gpu_caps *caps) {
	(void)caps;
	return VARIANT_BIT((values[GROWTH_source] == 0 ? VARIANT_TIPPED : 0) +
		(values[GROWTH_splicing] != 0 ? VARIANT_SPLICING : 0));
}

static size_t plant_bytes(struct growth_plan plan) {
	return sizeof(struct plant) + sizeof(struct tip) * plan.tips;
}

static void growth_init(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct pool *pool = &sim->pool;
	sim->agents = (uint32_t)clamp(sim->agents, NODES_MIN, NODES_MAX);
	sim->capacity = (uint32_t)clamp(sim->capacity, NODES_MIN, NODES_MAX);
	for (int i = 0; i < 2; i++) {
		growth->nodes[i] = pool_buffer(pool, sizeof(struct mesh_node) * sim->capacity);
	}
	growth->rings = pool_buffer(pool, sizeof(struct ring) * sim->capacity);
	growth->wood = pool_buffer(pool, sizeof(struct wood) * sim->capacity);
	growth->plant = pool_buffer(pool, plant_bytes(growth_plan(sim->values, sim->capacity)));
	growth->edits = pool_buffer(pool, sizeof(struct edit) * sim->capacity);
	growth->cell_counts = pool_buffer(pool, sizeof(int32_t) * CELL_COUNT);
	growth->density = pool_volume(pool, GL_RGBA16F, DENSITY_CELLS, DENSITY_CELLS, DENSITY_CELLS);
	growth->sky = pool_volume(pool, GL_RGBA16F, DENSITY_CELLS, DENSITY_CELLS, DENSITY_CELLS);
	growth->vertices = pool_buffer(pool, sizeof(float[8]) * sim->capacity);
	scan_init(&growth->scan, pool, sim->capacity);
	if (!sim_is_raster(sim)) {
		size_t bytes = sizeof(uint32_t) * (size_t)sim->width * (size_t)sim->height;
		growth->depths[0] = pool_zeros(pool, bytes);
		growth->depths[1] = pool_zeros(pool, bytes);
		growth->accumulation = pool_zeros(pool, (sim_packs_pixels(sim) ? 1 : 3) * bytes);
	}
}

static void update_slices(GLuint program, GLuint volume, uint32_t slices) {
	bind_image(0, volume, GL_RGBA16F);
	compute_items(program, DENSITY_CELLS * DENSITY_CELLS * slices, GROUP_SIZE);
}

/* Begins a plant that differs from every earlier one, and is planned for the present count. */
static void sprout(struct growth *growth) {
	struct sim *sim = &growth->sim;
	struct growth_block *block = &growth->block;
	block->plan = growth_plan(sim->values, sim->agents);
	block->limits = growth_limits(sim->values, block->plan, sim->agents);
	block->plant_key = sim_step_key(sim);
	block->step = 0;
	block->rewound = 0;
	block->first_slice = 0;
	sim_write_block(sim, block);
	growth_bind_state(growth);
	/* The pass lays the disc out on a square of the lattice, and clears the edits and the cells. */
	uint32_t square = (2 * block->plan.disc_rings + 1) * (2 * block->plan.disc_rings + 1);
	compute_pass(sim->programs[PASS_SEED],
		(uint32_t)fmax(fmax(square, block->plan.nodes_max), CELL_COUNT), GROUP_SIZE);
	update_slices(sim->programs[PASS_DENSITY], growth->density, DENSITY_CELLS);
	compute_barrier();
	update_slices(sim->programs[PASS_SKY], growth->sky, DENSITY_CELLS);
	compute_barrier();
}

static void growth_seed(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	growth->orbit = 0;
	growth->sway_phases[0] = growth->sway_phases[1] = 0;
	growth->block.orbit = 0;
	growth->block.gust[2] = GUST_SECONDS;
	sprout(growth);
}

/* Advances a phase by one step at `rate` turns a second, and returns it in radians. */
static float advance_phase(double *phase, double rate) {
	*phase += rate * SIM_DT;
	*phase -= floor(*phase);
	return (float)(TAU * *phase);
}

static void advance_time(struct growth *growth) {
	const double *values = growth->sim.values;
	struct growth_block *block = &growth->block;
	block->step++;
	block->newer = !block->newer;
	block->key = sim_step_key(&growth->sim);
	block->first_slice = (block->first_slice + SLICES_A_STEP) % DENSITY_CELLS;
	if (block->rewound > 0 || block->step * SIM_DT > values[GROWTH_lifetime]) {
		block->rewound += (float)(SIM_DT / values[GROWTH_rewind]);
	}
	block->orbit = advance_phase(&growth->orbit, values[GROWTH_orbit_speed] / 360);
	block->orbit_step = (float)(radians(values[GROWTH_orbit_speed]) * SIM_DT);
	for (int i = 0; i < 2; i++) {
		double rate = values[GROWTH_sway_rate] * (i ? SECOND_SWAY : 1);
		block->sway[i] = advance_phase(&growth->sway_phases[i], rate);
		block->sway[2 + i] = (float)(TAU * rate * SIM_DT);
	}
	block->gust[2] = fminf(block->gust[2] + (float)SIM_DT, GUST_SECONDS);
}

static void growth_step(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct growth_block *block = &growth->block;
	if (block->rewound >= 1) {
		sprout(growth);
	}
	advance_time(growth);
	sim_write_block(sim, block);
	growth_bind_state(growth);
	if (sim->values[GROWTH_source] != 0) {
		compute_items(sim->programs[PASS_CURVATURE], block->plan.nodes_max, GROUP_SIZE);
	}
	/* A mesh that grows at its rim starts no tip, and needs this pass only for the framing. */
	uint32_t tips = sim->values[GROWTH_source] == 0 ? block->plan.tips : 1;
	compute_pass(sim->programs[PASS_MOVE_TIPS], tips, GROUP_SIZE);
	compute_pass(sim->programs[PASS_RELAX], block->plan.nodes_max, GROUP_SIZE);
	update_slices(sim->programs[PASS_DENSITY], growth->density, SLICES_A_STEP);
	bind_storage(STORAGE_SPLITS, growth->scan.counts);
	compute_pass(sim->programs[PASS_SELECT_EDITS], block->plan.nodes_max, GROUP_SIZE);
	update_slices(sim->programs[PASS_SKY], growth->sky, SLICES_A_STEP);
	scan_run(&growth->scan, block->plan.nodes_max);
	growth_bind_state(growth);
	bind_storage(STORAGE_SPLITS, growth->scan.starts);
	compute_pass(sim->programs[PASS_APPLY_EDITS], block->plan.nodes_max, GROUP_SIZE);
}

static void growth_burst(struct sim *sim, const double place[2]) {
	struct growth_block *block = &((struct growth *)sim)->block;
	block->gust[0] = (float)place[0];
	block->gust[1] = (float)place[1];
	block->gust[2] = 0;
	sim_write_block(sim, block);
}

/*
 * A plant keeps the nodes that it has, and the plan that it sprouted with. A lower count limits
 * what it has yet to grow. The next plant is planned for the new count.
 */
static void growth_set_agents(struct sim *sim, uint32_t previous) {
	(void)previous;
	struct growth_block *block = &((struct growth *)sim)->block;
	sim->agents = sim->agents < NODES_MIN ? NODES_MIN : sim->agents;
	block->limits = growth_limits(sim->values, block->plan, sim->agents);
}

static uint32_t growth_capacity_needed(const struct sim *sim) {
	return ((const struct growth *)sim)->block.plan.nodes_max;
}

/* Nothing that is drawn lasts from frame to frame, so only the plant itself is carried over. */
static void growth_carry_over(struct sim *sim, const struct sim *source) {
	struct growth *to = (struct growth *)sim;
	const struct growth *from = (const struct growth *)source;
	to->block = from->block;
	to->orbit = from->orbit;
	sim_write_block(sim, &to->block);
	size_t nodes = to->block.plan.nodes_max;
	for (int i = 0; i < 2; i++) {
		to->sway_phases[i] = from->sway_phases[i];
		transfer_buffer(to->nodes[i], from->nodes[i], sizeof(struct mesh_node) * nodes);
	}
	transfer_buffer(to->rings, from->rings, sizeof(struct ring) * nodes);
	transfer_buffer(to->wood, from->wood, sizeof(struct wood) * nodes);
	transfer_buffer(to->edits, from->edits, sizeof(struct edit) * nodes);
	transfer_buffer(to->plant, from->plant, plant_bytes(to->block.plan));
	transfer_buffer(to->cell_counts, from->cell_counts, sizeof(int32_t) * CELL_COUNT);
	int side = DENSITY_CELLS;
	transfer_volume(sim->pool.gpu, to->density, from->density, side, side, side);
	transfer_volume(sim->pool.gpu, to->sky, from->sky, side, side, side);
}

static void growth_draw(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	uint32_t nodes = growth->block.plan.nodes_max;
	growth->current_depths = !growth->current_depths;
	growth_bind_state(growth);
	bind_storage(STORAGE_VERTICES, growth->vertices);
	bind_storage(STORAGE_DEPTHS, growth->depths[growth->current_depths]);
	bind_storage(STORAGE_ACCUMULATION, growth->accumulation);
	compute_pass(sim->programs[PASS_PROJECT], nodes, GROUP_SIZE);
	uint32_t team = compute_teams(
		sim->pool.gpu, sim->programs[PASS_TRIANGLES], nodes, LARGE_FACE_SHARE * sim->height);
	compute_pass(sim->programs[PASS_TRIANGLES], nodes * team, GROUP_SIZE);
	compute_pass(sim->programs[PASS_LINES], nodes + growth->block.plan.tips, GROUP_SIZE);
	bind_storage(STORAGE_NEXT_DEPTHS, growth->depths[!growth->current_depths]);
	compute_pixels(sim->programs[PASS_COMPOSE], sim->width, sim->height);
	compute_barrier();
}

/* Runs the dump pass, and returns the buffers that a dump reads. Waits for the GPU. */
static struct growth_dump prepare_dump(struct sim *sim) {
	const struct growth *growth = (const struct growth *)sim;
	bind_block(BLOCK_PARAMS, sim->params_block);
	bind_block(BLOCK_STEP, sim->step_block);
	growth_bind_state(growth);
	bind_storage(STORAGE_VERTICES, growth->vertices);
	compute_pass(sim->programs[PASS_DUMP], growth->block.plan.nodes_max, GROUP_SIZE);
	struct plant plant;
	bool read = buffer_read(growth->plant, 0, &plant, sizeof(plant));
	return (struct growth_dump){
		growth->vertices, growth->rings, read ? plant.count[growth->block.newer] : 0};
}

static bool growth_dump(struct sim *sim, FILE *file) {
	return growth_write_csv(prepare_dump(sim), file);
}

static bool growth_dump_mesh(struct sim *sim, FILE *file) {
	return growth_write_obj(prepare_dump(sim), file);
}

static const struct macro_move moves[] = {
#include "sim/growth/macros.def"
};

static const struct pass passes[] = {
#define PASS PASS_ENTRY
#include "sim/growth/passes.def"
#undef PASS
};

static const char *const variants[] = {
	[0] = "TIPPED=false SPLICING=false",
	[VARIANT_TIPPED] = "TIPPED=true SPLICING=false",
	[VARIANT_SPLICING] = "TIPPED=false SPLICING=true",
	[VARIANT_TIPPED + VARIANT_SPLICING] = "TIPPED=true SPLICING=true",
	NULL,
};

static const struct pass_texture textures[] = {
	{"volume sky density", .power_of_two = true},
	SIM_PALETTE_TEXTURE,
	{0},
};

static const struct pass_list pass_list = {
	.name = "growth",
	.passes = passes,
	.count = COUNT_OF(passes),
	.variants = variants,
	.params = growth_params,
	.param_count = GROWTH_PARAM_COUNT,
	.textures = textures,
	.includes = {&scan_passes},
};

const struct system growth_system = {
	.name = "growth",
	.palette = "gilt",
	.params = growth_params,
	.param_count = GROWTH_PARAM_COUNT,
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct growth),
			.step_block_size = sizeof(struct growth_block),
			.agent_bytes = sizeof(struct ring),
			.dump_header = GROWTH_CSV_HEADER,
			.budget = growth_budget,
			.passes = &pass_list,
			.raster = &growth_raster,
			.variants = growth_variants,
			.init = growth_init,
			.seed = growth_seed,
			.step = growth_step,
			.burst = growth_burst,
			.draw = growth_draw,
			.set_agents = growth_set_agents,
			.carry_over = growth_carry_over,
			.capacity_needed = growth_capacity_needed,
			.dump = growth_dump,
			.dump_mesh = growth_dump_mesh,
		},
};
