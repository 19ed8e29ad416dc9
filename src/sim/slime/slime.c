#include "sim/slime/slime.h"

#include "base/maths.h"
#include "gpu/compute.h"

/* Deposits are counted, and agents sorted, in tiles that run down strips of the field. */
#define TILE_WIDTH 8
#define TILE_CELLS 32
#define STRIP_HEIGHT 32
/* Agents take these by turns, and each species has a run of them. */
#define NAMES 64

/* Agents a thread where a group gathers its deposits in shared memory. */
#define GATHER_BATCH 8
#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)
/* With fewer agents a cell than this, gathering saves too few atomics to pay. */
#define GATHER_DENSITY 1.5

/* A sort is due once agents may have strayed this many cells, within these bounds in steps. */
#define SORT_STRAY 32.0
#define SORT_STEPS_MIN 8.0
#define SORT_STEPS_MAX 32.0
/*
 * So few agents mean a GPU with a small cache, which every respawned agent misses until it is
 * sorted. Those misses cost as much as the sorts at this many steps times the root of `lifetime`.
 */
#define FEW_AGENTS 250000
#define SORT_STEPS_A_ROOT 3.0

/*
 * Respawned agents are written far and wide, which becomes very slow over more memory than this.
 * So a larger sort reads all agents several times, and writes one part of the picture each time.
 */
#define SORT_PART_AGENTS (32U << 20)

/* Sparser than this in agents a cell is noise, so the field is made coarser instead. */
#define DENSITY_MIN 0.3
/* Images linger until a cell of average density has seen this many agents. */
#define SAMPLES_SHOWN 12.0
/* Below this many agents a cell, they are also blurred. */
#define SMOOTH_DENSITY 1.5
/*
 * Agents that avoid a level near the mean would steer by its noise. So where they are few, and
 * `avoid_level` is below this, the trail lasts up to this much longer.
 */
#define WARY_LEVEL 1.7
#define WARY_RANGE 0.4
#define WARY_SECONDS 0.1
/* In cells squared a step. Lines much thinner than a cell would snap to the rows and columns. */
#define VARIANCE_MIN 0.12

static struct budget slime_budget(const double *values) {
	bool single = values[SLIME_species] == 1;
	return (struct budget){.agents = single ? 100e3 : 75e3,
		.pixels = single ? 190e3 : 93e3,
		.agents_max = INFINITY,
		.density_max = 8};
}

static void get_programs(struct slime *slime, bool narrow, bool gather) {
	struct sim *sim = &slime->sim;
	const char *layout = sim->values[SLIME_species] > 1 ? "SPECIES" : narrow ? "NARROW_IMAGES" : "";
	char path[64];
	char lean[sizeof(path) + 8];
	char shocked[sizeof(path)];
	snprintf(shocked, sizeof(shocked), "%s SHOCKED", layout);
	snprintf(
		path, sizeof(path), "%s%s", layout, gather ? " GATHER=" TEXT_OF(GATHER_BATCH) "u" : "");
	snprintf(lean, sizeof(lean), "%s LEAN", path);
	slime->programs.seed = sim_program(sim, "sim/slime/seed.comp", layout);
	slime->programs.move = sim_program(sim, "sim/slime/move.comp", path);
	slime->programs.lean_move = sim_program(sim, "sim/slime/move.comp", lean);
	slime->programs.scent = sim_program(sim, "sim/slime/scent.comp", layout);
	slime->programs.field = sim_program(sim, "sim/slime/field.comp", layout);
	slime->programs.tally = sim_program(sim, "sim/slime/tally.comp", layout);
	slime->programs.sort = sim_program(sim, "sim/slime/sort.comp", path);
	slime->programs.shade = sim_program(sim, "sim/slime/shade.comp", layout);
	slime->programs.shocked_shade = sim_program(sim, "sim/slime/shade.comp", shocked);
}

static void slime_init(struct sim *sim) {
	struct slime *slime = (struct slime *)sim;
	struct pool *pool = &sim->pool;
	const struct gpu_caps *caps = &pool->gpu->caps;
	double shrink = fmin(1, sqrt(sim->agents / (DENSITY_MIN * sim->width * sim->height)));
	sim->width = (int)ceil(sim->width * shrink);
	sim->height = (int)ceil(sim->height * shrink);

	bool single = sim->values[SLIME_species] == 1;
	bool narrow = single && caps->narrow_images;
	bool gather =
		single && caps->fast_shared && sim->agents >= GATHER_DENSITY * sim->width * sim->height;
	slime->format = narrow ? GL_R16F : GL_RGBA16F;
	slime->chunk = gather ? GROUP_SIZE * GATHER_BATCH : GROUP_SIZE;
	slime->sort_parts = gather ? divide_up(sim->agents, SORT_PART_AGENTS) : 1;
	slime->sorting = true;
	slime->block.tile_columns = divide_up(sim->width, TILE_WIDTH);
	slime->tile_count = slime->block.tile_columns * divide_up(sim->height, STRIP_HEIGHT) *
		(TILE_WIDTH * STRIP_HEIGHT / TILE_CELLS);

	for (int i = 0; i < 2; i++) {
		slime->agents[i] = pool_buffer(pool, sizeof(struct slime_agent) * sim->agents);
		slime->trail[i] = pool_texture(pool, slime->format, sim->width, sim->height, GL_REPEAT);
		slime->density[i] = pool_texture(pool, slime->format, sim->width, sim->height, GL_REPEAT);
	}
	/* Even if a whole species met in one cell, its count would fit half a word. */
	uint32_t most =
		divide_up(sim->agents, NAMES) * divide_up(NAMES, (uint32_t)sim->values[SLIME_species]);
	slime->block.halved = !single && most <= UINT16_MAX;
	size_t words = single ? 1 : 4 >> slime->block.halved;
	slime->deposits = pool_zeros(pool, sizeof(uint32_t[TILE_CELLS]) * slime->tile_count * words);
	slime->homes =
		pool_zeros(pool, sizeof(uint32_t[2]) * (gather ? divide_up(sim->agents, slime->chunk) : 1));
	slime->food = sim_image_texture(sim, slime->block.food_fit);
	scan_init(&slime->tiles, pool, slime->tile_count);
	get_programs(slime, narrow, gather);
}

/* Sensor distance in px, sensor angle, turn a step, and px a step; and what scales them. */
static void describe_steering(struct slime_block *block, const double *v) {
	const double sparse[4] = {v[SLIME_sensor_distance], radians(v[SLIME_sensor_angle]),
		radians(v[SLIME_turn_rate]) * SIM_DT, v[SLIME_speed] * SIM_DT};
	for (int i = 0; i < 4; i++) {
		block->sparse[i] = (float)sparse[i];
		block->dense[i] = (float)(sparse[i] * v[SLIME_dense_distance + i]);
		block->beyond[i] = (float)v[SLIME_beyond_distance + i];
	}
	block->grain[0] = (float)cos(radians(v[SLIME_grain_angle]));
	block->grain[1] = (float)sin(radians(v[SLIME_grain_angle]));
	block->course_memory = (float)exp(-SIM_DT / fmax(v[SLIME_inertia], 1e-6));
	block->mortality = (uint32_t)(-expm1(-SIM_DT / v[SLIME_lifetime]) * 0x1p32);
	sim_liking_matrix(&v[SLIME_liking], block->liking);
}

/*
 * The blur mixes a cell with four bilinear reads on its diagonals. Reads that fall between cells
 * leave no checkerboard behind; one that reaches r cells adds a variance of r^2 + 1/4.
 */
static void describe_trail(struct slime_block *block, const struct sim *sim) {
	const double *v = sim->values;
	double cells_a_px = sim->width / sim->world_width;
	double variance = fmax(v[SLIME_diffusion] * SIM_DT * cells_a_px * cells_a_px, VARIANCE_MIN);
	double reach = 0.5 + (variance <= 0.5 ? 0 : ceil(sqrt(variance / 0.8 - 0.25) - 0.5));
	block->blur_reach = (float)reach;
	block->blur_share = (float)(variance / (reach * reach + 0.25));

	double density = sim->agents / ((double)sim->width * sim->height);
	block->per_count = (float)(v[SLIME_species] / density);
	double wary = clamp((WARY_LEVEL - v[SLIME_avoid_level]) / WARY_RANGE, 0, 1);
	double longer = WARY_SECONDS * wary * clamp(1 - pow(density / SMOOTH_DENSITY, 2), 0, 1);
	block->survival = (float)exp(-v[SLIME_decay] / (1 + v[SLIME_decay] * longer) * SIM_DT);
	/* Each species has only its share of the samples, though they partly add up to one picture. */
	density /= sqrt(v[SLIME_species]);
	double sparse = 2 * density / (SAMPLES_SHOWN + density);
	block->freshness = (float)fmin(-expm1(-SIM_DT / fmax(v[SLIME_persistence], 1e-6)), sparse);
	block->steadiness = (float)pow(fmin(density / SMOOTH_DENSITY, 1), 2);
	block->softening = (float)(block->freshness * clamp(1 - density / SMOOTH_DENSITY, 0, 1));
}

static void write_block(struct slime *slime) {
	struct sim *sim = &slime->sim;
	struct slime_block *block = &slime->block;
	describe_steering(block, sim->values);
	describe_trail(block, sim);
	for (int i = 0; i < 4; i++) {
		block->phases[i] = (float)slime->phases[i];
	}
	block->world[0] = (float)sim->world_width;
	block->world[1] = (float)sim->world_height;
	block->per_px[0] = (float)(1 / sim->world_width);
	block->per_px[1] = (float)(1 / sim->world_height);
	block->field[0] = sim->width;
	block->field[1] = sim->height;
	block->agents = sim->agents;
	block->key = sim_step_key(sim);
	sim_write_block(sim, block);
}

static void update_field(struct slime *slime) {
	bind_storage(1, slime->deposits);
	bind_texture(0, slime->trail[slime->latest]);
	bind_texture(1, slime->density[slime->latest]);
	slime->latest = !slime->latest;
	bind_image(0, slime->trail[slime->latest], slime->format);
	bind_image(1, slime->density[slime->latest], slime->format);
	compute_pixels(slime->programs.field, slime->sim.width, slime->sim.height);
	compute_barrier();
}

/* The step's deposits already say how many agents each tile holds, so no pass counts agents. */
static void plan_sort(struct slime *slime) {
	bind_storage(2, slime->tiles.counts);
	compute_pass(slime->programs.tally, slime->tile_count, GROUP_SIZE);
	scan_run(&slime->tiles, slime->tile_count);
	slime->sort_planned = true;
}

/* Moving the agents takes as long as several steps, and nothing that is drawn depends on it. */
static void slime_run_deferred(struct sim *sim) {
	struct slime *slime = (struct slime *)sim;
	if (!slime->sort_planned) {
		return;
	}
	slime->sort_planned = false;
	bind_storage(0, slime->agents[0]);
	bind_storage(2, slime->tiles.starts);
	bind_storage(3, slime->homes);
	bind_storage(4, slime->agents[1]);
	uint32_t span = divide_up(slime->tile_count, slime->sort_parts);
	for (uint32_t part = 0; part < slime->sort_parts; part++) {
		if (slime->chunk > GROUP_SIZE) {
			glProgramUniform2ui(slime->programs.sort, 0, part * span, span);
		}
		compute_items(slime->programs.sort, sim->agents, slime->chunk);
	}
	compute_barrier();
	GLuint sorted = slime->agents[1];
	slime->agents[1] = slime->agents[0];
	slime->agents[0] = sorted;
}

/* Until the field pass, nothing needs the older trail, so its texture holds the scent. */
static void spread_scent(const struct slime *slime) {
	GLuint scent = slime->trail[!slime->latest];
	bind_texture(0, slime->trail[slime->latest]);
	bind_image(0, scent, slime->format);
	compute_pixels(slime->programs.scent, slime->sim.width, slime->sim.height);
	compute_barrier();
	bind_texture(0, scent);
}

static void slime_seed(struct sim *sim) {
	struct slime *slime = (struct slime *)sim;
	for (int i = 0; i < 4; i++) {
		slime->phases[i] = TAU * random_unit(~sim->seed, i);
	}
	write_block(slime);
	bind_storage(0, slime->agents[0]);
	bind_storage(1, slime->deposits);
	bind_storage(3, slime->homes);
	bind_texture(2, slime->food);
	compute_items(slime->programs.seed, sim->agents, GROUP_SIZE);

	/* Passes that a knob can call for run once on nothing, so that the driver compiles them now. */
	slime->block.agents = 0;
	/* A field pass that keeps nothing clears the textures. */
	slime->block.survival = -1;
	sim_write_block(sim, &slime->block);
	spread_scent(slime);
	compute_items(slime->programs.move, 1, 1);
	compute_items(slime->programs.lean_move, 1, 1);
	update_field(slime);
	update_field(slime);
	slime->unsorted = 1;
	slime->sort_planned = false;
}

static void advance_phases(struct slime *slime) {
	/* Radians for each px that the frontier moves. The ratios are far from simple fractions. */
	static const double rates[4] = {0.00310, -0.00427, 0.00563, -0.00781};
	for (int i = 0; i < 4; i++) {
		double turn = rates[i] * slime->sim.values[SLIME_frontier_speed] * SIM_DT;
		slime->phases[i] = fmod(slime->phases[i] + turn, TAU);
	}
}

static bool uses_extras(const struct sim *sim) {
	const double *v = sim->values;
	return v[SLIME_edges] != 0 || v[SLIME_spawn] != 0 || v[SLIME_anisotropy] > 0 ||
		v[COMMON_pointer_force] != 0 || v[SLIME_inertia] > 0 || v[SLIME_vortex] != 0 ||
		sim->shocks.any;
}

static void slime_step(struct sim *sim) {
	struct slime *slime = (struct slime *)sim;
	advance_phases(slime);
	write_block(slime);
	bind_storage(0, slime->agents[0]);
	bind_storage(1, slime->deposits);
	bind_storage(3, slime->homes);
	bind_texture(0, slime->trail[slime->latest]);
	bind_texture(2, slime->food);
	if (sim->values[SLIME_sensor_size] > 0) {
		spread_scent(slime);
	}
	compute_pass(uses_extras(sim) ? slime->programs.move : slime->programs.lean_move, sim->agents,
		slime->chunk);

	double stride = sqrt((double)slime->block.sparse[3] * slime->block.dense[3]);
	double steps = SORT_STRAY / (stride * sim->width / sim->world_width);
	if (sim->agents < FEW_AGENTS) {
		steps = fmin(steps, SORT_STEPS_A_ROOT * sqrt(sim->values[SLIME_lifetime]));
	}
	slime->unsorted += 1 / clamp(steps, SORT_STEPS_MIN, SORT_STEPS_MAX);
	if (slime->sorting && slime->unsorted >= 1) {
		plan_sort(slime);
		slime->unsorted = 0;
	}
	update_field(slime);
}

static void slime_draw(struct sim *sim) {
	struct slime *slime = (struct slime *)sim;
	bind_texture(0, slime->trail[slime->latest]);
	bind_texture(1, slime->density[slime->latest]);
	bind_texture(3, slime->trail[!slime->latest]);
	bind_texture(4, slime->density[!slime->latest]);
	if (!slime->drawn) {
		/* So that the driver compiles it now, and not at the first burst. */
		compute_pixels(slime->programs.shocked_shade, 1, 1);
		compute_barrier();
		slime->drawn = true;
	}
	compute_pixels(sim->shocks.any ? slime->programs.shocked_shade : slime->programs.shade,
		sim->width, sim->height);
	compute_barrier();
}

/* An agent stores no speed, so its velocity is given at the `speed` parameter. */
static void dump_agent(const struct sim *sim, FILE *file, const void *data) {
	const struct slime_agent *agent = data;
	double heading = (agent->x & 0xfff) * (TAU / 4096);
	double speed = sim->values[SLIME_speed];
	fprintf(file, "%.3f,%.3f,%.3f,%.3f,%u\n", (agent->x >> 12) * 0x1p-20 * sim->world_width,
		(agent->y >> 12) * 0x1p-20 * sim->world_height, speed * cos(heading), speed * sin(heading),
		(agent->y & 0x3f) * (unsigned)sim->values[SLIME_species] / 64 + 1);
}

static bool slime_dump(struct sim *sim, FILE *file) {
	GLuint agents = ((struct slime *)sim)->agents[0];
	return sim_dump_rows(sim, file, agents, sim->agents, sizeof(struct slime_agent), dump_agent);
}

static const struct param params[] = {
#define PARAM PARAM_ENTRY
#include "sim/slime/params.def"
#undef PARAM
};

static const struct macro_move moves[] = {
#include "sim/slime/macros.def"
};

const struct system slime_system = {
	.name = "slime",
	.palette = "bone",
	.params = params,
	.param_count = COUNT_OF(params),
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct slime),
			.step_block_size = sizeof(struct slime_block),
			.agent_bytes = sizeof(struct slime_agent),
			.dump_header = "x,y,vx,vy,species",
			.budget = slime_budget,
			.init = slime_init,
			.seed = slime_seed,
			.step = slime_step,
			.draw = slime_draw,
			.run_deferred = slime_run_deferred,
			.dump = slime_dump,
		},
};
