#include "sim/murmuration/murmuration.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/murmuration/dump.h"

#define GUIDE_NODES (GUIDE_WIDTH * GUIDE_HEIGHT * GUIDE_WIDTH)
/* The share of the picture's height that a near bird spans. */
#define NEAR_BIRD_SHARE 0.06
/* The sky is painted at half the picture's size, and at most this long on its short side. */
#define SKY_SHORT_SIDE 270.0

static struct budget murmuration_budget(const double *values) {
	return (struct budget){
		.agents = 6e3, .pixels = 200e3, .agents_max = values[MURMURATION_population]};
}

/* Cells are hashed into a table, so the grid needs no bounds in space: see table_index. */
static void choose_grid(struct murmuration_block *block, uint32_t agents) {
	uint32_t cells = 8192;
	while (cells < agents) {
		cells *= 2;
	}
	block->cell_mask = cells - 1;
	block->row_stride = (uint32_t)(1.4 * cbrt(cells)) | 1;
	block->plane_stride = block->row_stride * (uint32_t)(0.5 * cbrt(cells)) + block->row_stride / 2;
}

static bool has_zones(const struct murmuration *murmuration) {
	return murmuration->sim.values[MURMURATION_model] != 0;
}

static uint32_t sorted_cells(const struct murmuration *murmuration) {
	uint32_t cells = murmuration->block.cell_mask + 1;
	return has_zones(murmuration) ? grid_thinned_cells(cells) : cells;
}

static void get_programs(struct murmuration *murmuration) {
	struct sim *sim = &murmuration->sim;
	const char *model = has_zones(murmuration) ? "ZONES" : NULL;
	murmuration->programs.seed = sim_program(sim, "sim/murmuration/seed.comp", NULL);
	murmuration->programs.fly = sim_program(sim, "sim/murmuration/fly.comp", model);
	murmuration->programs.place = sim_program(sim, "sim/murmuration/place.comp", NULL);
	murmuration->programs.scene = sim_program(sim, "sim/murmuration/scene.comp", NULL);
	murmuration->programs.density = sim_program(sim, "sim/murmuration/density.comp", NULL);
	murmuration->programs.guide = sim_program(sim, "sim/murmuration/guide.comp", NULL);
	murmuration->programs.splat = sim_program(sim, "sim/murmuration/splat.comp", NULL);
	murmuration->programs.sky = sim_program(sim, "sim/murmuration/sky.comp", NULL);
	murmuration->programs.compose = sim_program(sim, "sim/murmuration/compose.comp", NULL);
}

static void murmuration_init(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	struct pool *pool = &sim->pool;
	int flocks = (int)sim->values[MURMURATION_flocks];
	murmuration->birds = pool_buffer(pool, sizeof(struct bird) * sim->agents);
	murmuration->positions = pool_buffer(pool, sizeof(struct bird) / 2 * sim->agents);
	murmuration->flights = pool_buffer(pool, sizeof(struct bird) / 2 * sim->agents);
	murmuration->scene = pool_zeros(pool, sizeof(struct scene));
	murmuration->mass = pool_zeros(pool, sizeof(uint32_t[2][GUIDE_NODES]) * flocks);
	murmuration->guide =
		pool_volume(pool, GL_RGBA16F, GUIDE_WIDTH, GUIDE_HEIGHT, GUIDE_WIDTH * flocks);
	choose_grid(&murmuration->block, sim->agents);
	grid_init(&murmuration->grid, pool, sim->agents, sorted_cells(murmuration));

	double coarse = fmin(0.5, SKY_SHORT_SIDE / fmin(sim->width, sim->height));
	murmuration->sky_width = (int)ceil(sim->width * coarse);
	murmuration->sky_height = (int)ceil(sim->height * coarse);
	murmuration->sky = pool_texture(
		pool, GL_RGBA16F, murmuration->sky_width, murmuration->sky_height, GL_CLAMP_TO_EDGE);
	murmuration->accumulation = pool_zeros(pool, sizeof(uint32_t) * sim->width * sim->height);
	murmuration->trails = pool_zeros(pool, sizeof(float) * sim->width * sim->height);
	murmuration->no_trails = pool_buffer(pool, sizeof(float));
	murmuration->noise = sim_noise_texture(sim);
	sim->afterimage = SIM_TRAIL_LIFETIMES * sim->values[MURMURATION_trails];
	get_programs(murmuration);
}

static void write_block(struct murmuration *murmuration, uint32_t step) {
	struct sim *sim = &murmuration->sim;
	struct murmuration_block *block = &murmuration->block;
	const double *v = sim->values;
	environment_step(&murmuration->environment, sim, block);
	block->aspect = (float)(sim->world_width / sim->world_height);
	block->view = sim_view_edge(v[MURMURATION_perception_angle]);
	block->bird_density = (float)(v[MURMURATION_flocks] /
		(fmin(sim->agents, DENSITY_BIRDS_MAX) * pow(GUIDE_CELL, 3)));
	block->agents = sim->agents;
	block->key = sim_step_key(sim);
	block->step = step;
	block->thinning = (struct grid_thinning){
		.parity = step % 2,
		.key = (uint32_t)random_bits(block->key, 1),
		.share_max = 1,
		.budget = MURMURATION_LOOK_BUDGET,
	};
	sim_write_block(sim, block);
}

/* Step numbers count from 1, because seeding is step 0, and wrap without coming back to 0. */
static uint32_t step_number(const struct sim *sim) {
	return (uint32_t)(sim->steps % STEP_CYCLE) + 1;
}

static void bind_state(const struct murmuration *murmuration) {
	bind_storage(0, murmuration->birds);
	bind_storage(1, murmuration->positions);
	bind_storage(2, murmuration->flights);
	bind_storage(3, murmuration->scene);
	grid_bind(&murmuration->grid);
	bind_volume(0, murmuration->guide);
}

void murmuration_sort(struct murmuration *murmuration) {
	compute_barrier();
	bind_storage(3, murmuration->scene);
	compute_items(murmuration->programs.scene, 1, 1);
	grid_sort(&murmuration->grid, sorted_cells(murmuration), murmuration->programs.place,
		(GLuint[]){
			murmuration->birds, murmuration->positions, murmuration->flights, murmuration->scene});
}

static void update_guide(const struct murmuration *murmuration) {
	bind_storage(4, murmuration->mass);
	compute_pass(murmuration->programs.density, murmuration->sim.agents, GROUP_SIZE);
	bind_image(0, murmuration->guide, GL_RGBA16F);
	compute_pass(murmuration->programs.guide,
		GUIDE_NODES * (uint32_t)murmuration->sim.values[MURMURATION_flocks], GROUP_SIZE);
}

static void murmuration_seed(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	environment_init(&murmuration->environment, sim);
	write_block(murmuration, 0);
	bind_state(murmuration);
	compute_items(murmuration->programs.seed, sim->agents, GROUP_SIZE);
	murmuration_sort(murmuration);
	update_guide(murmuration);
}

static void murmuration_step(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	write_block(murmuration, step_number(sim));
	bind_state(murmuration);
	compute_items(murmuration->programs.fly, sim->agents, GROUP_SIZE);
	murmuration_sort(murmuration);
	if (step_number(sim) % GUIDE_INTERVAL == 0) {
		update_guide(murmuration);
	}
}

static void murmuration_draw(struct sim *sim) {
	struct murmuration *murmuration = (struct murmuration *)sim;
	bind_storage(0, murmuration->birds);
	bind_storage(1, murmuration->accumulation);
	bind_storage(3, murmuration->scene);
	GLuint splat = murmuration->programs.splat;
	uint32_t items = sim->agents + FALCONS_MAX + SHOCKS_MAX;
	/* From outside the flock, nearly every bird is a dot, which one thread draws. */
	double rows = sim->values[MURMURATION_camera] != 0 ? NEAR_BIRD_SHARE * sim->height : 1;
	compute_items(splat, items * compute_teams(sim->pool.gpu, splat, items, rows), GROUP_SIZE);
	bind_image(0, murmuration->sky, GL_RGBA16F);
	bind_texture(SIM_NOISE_UNIT, murmuration->noise);
	compute_pixels(murmuration->programs.sky, murmuration->sky_width, murmuration->sky_height);
	compute_barrier();
	bind_texture(1, murmuration->sky);
	bool trailing = sim->values[MURMURATION_trails] > 0;
	bind_storage(2, trailing ? murmuration->trails : murmuration->no_trails);
	glProgramUniform1i(murmuration->programs.compose, 0, murmuration->trailing);
	compute_pixels(murmuration->programs.compose, sim->width, sim->height);
	murmuration->trailing = trailing;
	sim->afterimage = SIM_TRAIL_LIFETIMES * sim->values[MURMURATION_trails];
	compute_barrier();
}

static bool murmuration_dump(struct sim *sim, FILE *file) {
	const struct murmuration *murmuration = (const struct murmuration *)sim;
	return murmuration_write_csv(sim, file, murmuration->birds, murmuration->scene);
}

static const struct param params[] = {
#define PARAM PARAM_ENTRY
#include "sim/murmuration/params.def"
#undef PARAM
};

static const struct macro_move moves[] = {
#include "sim/murmuration/macros.def"
};

const struct system murmuration_system = {
	.name = "murmuration",
	.palette = "afterglow",
	.params = params,
	.param_count = COUNT_OF(params),
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct murmuration),
			.step_block_size = sizeof(struct murmuration_block),
			.agent_bytes = sizeof(struct bird),
			.dump_header = MURMURATION_CSV_HEADER,
			.budget = murmuration_budget,
			.init = murmuration_init,
			.seed = murmuration_seed,
			.step = murmuration_step,
			.draw = murmuration_draw,
			.dump = murmuration_dump,
		},
};
