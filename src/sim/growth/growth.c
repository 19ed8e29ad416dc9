#include "sim/growth/growth.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/growth/dump.h"
#include "sim/growth/plan.h"

#define CELL_COUNT (DENSITY_CELLS * DENSITY_CELLS * DENSITY_CELLS)
/* The slices of the density and sky volumes that each step updates. */
#define SLICES_A_STEP 2
/* The fewest nodes make a disc of two rings. */
#define NODES_MIN 19U
#define NODES_MAX (1U << NODE_INDEX_BITS)
/* The rate of the second way of swaying over that of the first. The two never fall into step. */
#define SECOND_SWAY 2.618
/* The share of the picture's height that one of a young plant's triangles spans. */
#define LARGE_FACE_SHARE 0.03
/* Seconds after which a gust has died away. */
#define GUST_OVER 8.0F

/* Storage bindings. Drawing needs no more than eight, because it reuses some of a step's. */
enum {
	STORAGE_PREVIOUS,
	STORAGE_CURRENT,
	STORAGE_RINGS,
	STORAGE_WOOD,
	STORAGE_PLANT,
	STORAGE_EDITS,
	STORAGE_CELL_COUNTS,
	STORAGE_SPLITS,
	STORAGE_NEXT_DEPTHS = STORAGE_PREVIOUS,
	STORAGE_VERTICES = STORAGE_EDITS,
	STORAGE_DEPTHS = STORAGE_CELL_COUNTS,
	STORAGE_ACCUMULATION = STORAGE_SPLITS,
};

static struct budget growth_budget(const double *values) {
	/* A mesh that grows at its rim takes one more pass over the nodes, so it gets fewer pixels. */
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
	growth->programs.curvature = sim_program(sim, "sim/growth/curvature.comp", NULL);
	growth->programs.move_tips = sim_program(sim, "sim/growth/move_tips.comp", NULL);
	growth->programs.relax = sim_program(sim, "sim/growth/relax.comp", variant);
	growth->programs.select_edits = sim_program(sim, "sim/growth/select_edits.comp", NULL);
	growth->programs.apply_edits = sim_program(sim, "sim/growth/apply_edits.comp", NULL);
	growth->programs.density = sim_program(sim, "sim/growth/density.comp", NULL);
	growth->programs.sky = sim_program(sim, "sim/growth/sky.comp", NULL);
	growth->programs.project = sim_program(sim, "sim/growth/project.comp", NULL);
	growth->programs.dump = sim_program(sim, "sim/growth/dump.comp", NULL);
	growth->programs.triangles = sim_program(sim, "sim/growth/triangles.comp", NULL);
	growth->programs.lines = sim_program(sim, "sim/growth/lines.comp", NULL);
	growth->programs.compose = sim_program(sim, "sim/growth/compose.comp", NULL);
}

static void growth_init(struct sim *sim) {
	struct growth *growth = (struct growth *)sim;
	struct pool *pool = &sim->pool;
	sim->agents = (uint32_t)clamp(sim->agents, NODES_MIN, NODES_MAX);
	growth->block.plan = growth_plan(sim->values, sim->agents);
	size_t pixels = (size_t)sim->width * (size_t)sim->height;
	for (int i = 0; i < 2; i++) {
		growth->nodes[i] = pool_buffer(pool, sizeof(struct node) * sim->agents);
		growth->depths[i] = pool_zeros(pool, sizeof(uint32_t) * pixels);
	}
	growth->rings = pool_buffer(pool, sizeof(struct ring) * sim->agents);
	growth->wood = pool_buffer(pool, sizeof(struct wood) * sim->agents);
	growth->plant =
		pool_buffer(pool, sizeof(struct plant) + sizeof(struct tip) * growth->block.plan.tips);
	growth->edits = pool_buffer(pool, sizeof(uint32_t[2]) * sim->agents);
	growth->cell_counts = pool_buffer(pool, sizeof(int32_t) * CELL_COUNT);
	growth->density = pool_volume(pool, GL_RGBA16F, DENSITY_CELLS, DENSITY_CELLS, DENSITY_CELLS);
	growth->sky = pool_volume(pool, GL_RGBA16F, DENSITY_CELLS, DENSITY_CELLS, DENSITY_CELLS);
	growth->vertices = pool_buffer(pool, sizeof(float[8]) * sim->agents);
	growth->ink = pool_zeros(pool, sizeof(uint32_t) * (sim_packs_pixels(sim) ? 1 : 3) * pixels);
	scan_init(&growth->scan, pool, sim->agents);
	get_programs(growth);
}

static void bind_state(const struct growth *growth) {
	bind_storage(STORAGE_PREVIOUS, growth->nodes[!growth->block.side]);
	bind_storage(STORAGE_CURRENT, growth->nodes[growth->block.side]);
	bind_storage(STORAGE_RINGS, growth->rings);
	bind_storage(STORAGE_WOOD, growth->wood);
	bind_storage(STORAGE_PLANT, growth->plant);
	bind_storage(STORAGE_EDITS, growth->edits);
	bind_storage(STORAGE_CELL_COUNTS, growth->cell_counts);
	bind_volume(0, growth->density);
	bind_volume(1, growth->sky);
}

static void update_slices(GLuint program, GLuint volume, uint32_t slices) {
	bind_image(0, volume, GL_RGBA16F);
	compute_items(program, DENSITY_CELLS * DENSITY_CELLS * slices, GROUP_SIZE);
}

/* Begins a new plant, which differs from every earlier one. */
static void sprout(struct growth *growth) {
	struct growth_block *block = &growth->block;
	block->plant_key = sim_step_key(&growth->sim);
	block->now = 0;
	block->rewound = 0;
	block->first_slice = 0;
	sim_write_block(&growth->sim, block);
	bind_state(growth);
	/* The pass lays the disc out on a square of the lattice, and clears the edits and the cells. */
	uint32_t square = (2 * block->plan.disc_rings + 1) * (2 * block->plan.disc_rings + 1);
	compute_pass(growth->programs.seed,
		(uint32_t)fmax(fmax(square, block->plan.nodes_max), CELL_COUNT), GROUP_SIZE);
	update_slices(growth->programs.density, growth->density, DENSITY_CELLS);
	compute_barrier();
	update_slices(growth->programs.sky, growth->sky, DENSITY_CELLS);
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

/* Advances a phase by one step at `rate` turns a second, and returns it in radians. */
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
	block->first_slice = (block->first_slice + SLICES_A_STEP) % DENSITY_CELLS;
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
		compute_items(growth->programs.curvature, block->plan.nodes_max, GROUP_SIZE);
	}
	compute_pass(growth->programs.move_tips, block->plan.tips, GROUP_SIZE);
	compute_pass(growth->programs.relax, block->plan.nodes_max, GROUP_SIZE);
	update_slices(growth->programs.density, growth->density, SLICES_A_STEP);
	bind_storage(STORAGE_SPLITS, growth->scan.counts);
	compute_pass(growth->programs.select_edits, block->plan.nodes_max, GROUP_SIZE);
	update_slices(growth->programs.sky, growth->sky, SLICES_A_STEP);
	scan_run(&growth->scan, block->plan.nodes_max);
	bind_state(growth);
	bind_storage(STORAGE_SPLITS, growth->scan.starts);
	compute_pass(growth->programs.apply_edits, block->plan.nodes_max, GROUP_SIZE);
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
	uint32_t nodes = growth->block.plan.nodes_max;
	growth->depth_side = !growth->depth_side;
	bind_state(growth);
	bind_storage(STORAGE_VERTICES, growth->vertices);
	bind_storage(STORAGE_DEPTHS, growth->depths[growth->depth_side]);
	bind_storage(STORAGE_ACCUMULATION, growth->ink);
	compute_pass(growth->programs.project, nodes, GROUP_SIZE);
	uint32_t team = compute_teams(
		sim->pool.gpu, growth->programs.triangles, nodes, LARGE_FACE_SHARE * sim->height);
	compute_pass(growth->programs.triangles, nodes * team, GROUP_SIZE);
	compute_pass(growth->programs.lines, nodes + growth->block.plan.tips, GROUP_SIZE);
	bind_storage(STORAGE_NEXT_DEPTHS, growth->depths[!growth->depth_side]);
	compute_pixels(growth->programs.compose, sim->width, sim->height);
	compute_barrier();
}

/* Runs the dump pass, and returns the buffers that a dump reads. Waits for the GPU. */
static struct growth_dump prepare_dump(struct sim *sim) {
	const struct growth *growth = (const struct growth *)sim;
	bind_block(BLOCK_PARAMS, sim->params_block);
	bind_block(BLOCK_STEP, sim->step_block);
	bind_state(growth);
	bind_storage(STORAGE_VERTICES, growth->vertices);
	compute_pass(growth->programs.dump, growth->block.plan.nodes_max, GROUP_SIZE);
	struct plant plant;
	bool read = buffer_read(growth->plant, 0, &plant, sizeof(plant));
	return (struct growth_dump){
		growth->vertices, growth->rings, read ? plant.count[growth->block.side] : 0};
}

static bool growth_dump(struct sim *sim, FILE *file) {
	return growth_write_csv(prepare_dump(sim), file);
}

static bool growth_dump_mesh(struct sim *sim, FILE *file) {
	return growth_write_obj(prepare_dump(sim), file);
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
			.dump_header = GROWTH_CSV_HEADER,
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
