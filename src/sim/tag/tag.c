#include "sim/tag/tag.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/tag/passes.h"

/*
 * More cells make each runner's shortlist shorter, but each cell's list takes time to make. So
 * there is a cell for this many runners, within these bounds for each tagger. However many taggers
 * there are, the cells are fewer than the runners, so that their cost falls with the runners'.
 */
#define RUNNERS_PER_CELL 48.0
#define RUNNERS_PER_CELL_MIN 8.0
#define CELLS_PER_TAGGER_MIN 6.0
#define CELLS_PER_TAGGER_MAX 24.0
#define CELLS_MIN 256
/* Districts are sized to hold this many taggers when all are in play. Each looks at every tagger.
 */
#define TAGGERS_PER_DISTRICT 4.0
/* The taggers share this many threads to look for runners with, or this many for each cell. */
#define SIGHT_THREADS_MIN 8192.0
#define SIGHT_THREADS_PER_CELL 4.0
/* The share of the picture that the runners would cover, were they spread evenly. */
#define DUST_COVER 0.05

static struct budget tag_budget(const double *values) {
	/* The districts that many taggers need cost about as much as a thousand runners. */
	double agents = values[TAG_taggers] > TAG_DISTRICT_MAX ? 25e3 : 26e3;
	return (struct budget){.agents = agents, .pixels = 140e3, .agents_max = values[TAG_population]};
}

static uint32_t taggers_at(const struct sim *sim, double cell_size) {
	double count = round(sim->values[TAG_taggers] / (cell_size * cell_size));
	return (uint32_t)clamp(count, 1, sim->system->params[TAG_taggers].max);
}

/* The number of taggers in play. The others wait, unseen, where they are. */
static uint32_t tagger_count(const struct sim *sim) {
	return (uint32_t)((const struct tag *)sim)->block.taggers;
}

static uint32_t tagger_capacity(const struct sim *sim) {
	return taggers_at(sim, sim->system->params[TAG_cell_size].min);
}

static uint32_t cell_count(const struct tag *tag) {
	return (uint32_t)(tag->block.cells[0] * tag->block.cells[1]);
}

static uint32_t district_count(const struct tag *tag) {
	return (uint32_t)(tag->block.districts[0] * tag->block.districts[1]);
}

static void choose_grid(struct tag *tag) {
	const struct sim *sim = &tag->sim;
	struct tag_block *block = &tag->block;
	double taggers = taggers_at(sim, sim->values[TAG_cell_size]);
	double cells = clamp(sim->agents / RUNNERS_PER_CELL, CELLS_PER_TAGGER_MIN * taggers,
		CELLS_PER_TAGGER_MAX * taggers);
	cells = fmax(fmin(cells, sim->agents / RUNNERS_PER_CELL_MIN), CELLS_MIN);
	double side = sqrt(sim->world_width * sim->world_height / cells);
	block->cells[0] = (int32_t)ceil(sim->world_width / side);
	block->cells[1] = (int32_t)ceil(sim->world_height / side);
	block->district_side =
		(int32_t)fmax(1, round(sqrt(cells * TAGGERS_PER_DISTRICT / tagger_capacity(sim))));
	for (int i = 0; i < 2; i++) {
		block->districts[i] = (int32_t)divide_up(block->cells[i], block->district_side);
	}
}

static void tag_init(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	struct pool *pool = &sim->pool;
	choose_grid(tag);
	tag->runners = pool_buffer(pool, sizeof(struct runner) * sim->agents);
	tag->taggers = pool_buffer(pool, sizeof(struct tagger) * tagger_capacity(sim));
	tag->claims = pool_buffer(pool, sizeof(uint32_t[2]) * tagger_capacity(sim));
	tag->occupied = pool_zeros(pool, sizeof(uint32_t) * cell_count(tag));
	tag->districts = pool_buffer(pool, sizeof(int32_t[1 + TAG_DISTRICT_MAX]) * district_count(tag));
	tag->shortlists = pool_buffer(pool, sizeof(uint32_t[4]) * cell_count(tag));
	tag->noise = sim_noise_texture(sim);
	ink_init(&tag->ink, sim, sim->values[TAG_trails]);
	sim_use_variant(sim, 0);
}

/* The share of the way to its desired velocity that an agent goes in a step. */
static float agility(double inertia) {
	return (float)-expm1(-SIM_DT / fmax(inertia, 1e-6));
}

static void write_block(struct tag *tag, uint32_t taggers) {
	struct sim *sim = &tag->sim;
	struct tag_block *block = &tag->block;
	block->world[0] = (float)sim->world_width;
	block->world[1] = (float)sim->world_height;
	block->agents = sim->agents;
	block->taggers = (int32_t)taggers;
	block->key = sim_step_key(sim);
	block->life_step = (uint32_t)(sim->values[TAG_renewal] * SIM_DT * 0x1p32);
	block->life_clock += block->life_step;
	block->agility = agility(sim->values[TAG_inertia]);
	block->tagger_agility = agility(sim->values[TAG_tagger_inertia]);
	block->speck_area = (float)fmin(DUST_COVER * sim->width * sim->height / sim->agents, 64);
	sim_write_block(sim, block);
}

static void bind_state(const struct tag *tag) {
	bind_storage(0, tag->runners);
	bind_storage(1, tag->taggers);
	bind_storage(2, tag->districts);
	bind_storage(4, tag->claims);
	bind_storage(5, tag->occupied);
	bind_storage(6, tag->shortlists);
}

static void tag_seed(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	tag->block.life_clock = 0;
	write_block(tag, tagger_capacity(sim));
	bind_state(tag);
	compute_pass(sim->programs[TAG_PASS_SEED], sim->agents + tagger_count(sim), GROUP_SIZE);
	tag->block.taggers = (int32_t)taggers_at(sim, sim->values[TAG_cell_size]);
	sim_write_block(sim, &tag->block);
}

static void tag_step(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	write_block(tag, taggers_at(sim, sim->values[TAG_cell_size]));
	bind_state(tag);
	double threads = fmax(SIGHT_THREADS_MIN, SIGHT_THREADS_PER_CELL * cell_count(tag));
	uint32_t team_bits =
		(uint32_t)log2(clamp(threads / tagger_count(sim), TAG_SIGHT_TEAM_MIN, GROUP_SIZE));
	glProgramUniform1ui(sim->programs[TAG_PASS_SIGHT], 0, team_bits);
	compute_pass(sim->programs[TAG_PASS_SIGHT], tagger_count(sim) << team_bits, GROUP_SIZE);
	if (tagger_count(sim) > TAG_DISTRICT_MAX) {
		compute_pass(sim->programs[TAG_PASS_DISTRICT], district_count(tag), GROUP_SIZE);
	}
	compute_pass(sim->programs[TAG_PASS_SHORTLIST], cell_count(tag), GROUP_SIZE);
	compute_pass(sim->programs[TAG_PASS_RUN], sim->agents, GROUP_SIZE);
	compute_pass(sim->programs[TAG_PASS_CHASE], tagger_count(sim), GROUP_SIZE);
}

static void tag_draw(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	bind_state(tag);
	bind_texture(SIM_NOISE_UNIT, tag->noise);
	ink_begin(&tag->ink);
	/* Each thread of a tagger's team draws about eight pixels. */
	double side = 2 * sim->values[TAG_tagger_size] * sim->width / sim->world_width + 3;
	uint32_t team_bits = (uint32_t)clamp(ceil(log2(side * side / 8)), 0, 8);
	glProgramUniform1ui(sim->programs[TAG_PASS_DRAW], 0, team_bits);
	compute_items(
		sim->programs[TAG_PASS_DRAW], sim->agents + (tagger_count(sim) << team_bits), GROUP_SIZE);
	ink_end(&tag->ink, sim, sim->values[TAG_trails]);
}

static void dump_place(const struct sim *sim, FILE *file, uint32_t x, uint32_t y) {
	fprintf(file, "%.4f,%.4f,", x * 0x1p-32 * sim->world_width, y * 0x1p-32 * sim->world_height);
}

static void dump_runner(const struct sim *sim, FILE *file, const void *data) {
	const struct runner *runner = data;
	double speed = sim->values[TAG_speed] / TAG_FULL_SPEED;
	int vx = (int)((runner->motion & 0x7ff) ^ 0x400) - 0x400;
	int vy = (int)((runner->motion >> 11 & 0x7ff) ^ 0x400) - 0x400;
	dump_place(sim, file, runner->x, runner->y);
	fprintf(file, "%.3f,%.3f,%u,0\n", vx * speed, vy * speed, runner->id);
}

static void dump_tagger(const struct sim *sim, FILE *file, const void *data) {
	const struct tagger *tagger = data;
	double speed = sim->values[TAG_speed] * (1 + sim->values[TAG_boost]);
	dump_place(sim, file, tagger->x, tagger->y);
	fprintf(file, "%.3f,%.3f,%u,1\n", tagger->vx * speed, tagger->vy * speed, tagger->id);
}

static bool tag_dump(struct sim *sim, FILE *file) {
	const struct tag *tag = (const struct tag *)sim;
	return sim_dump_rows(
			   sim, file, tag->runners, sim->agents, sizeof(struct runner), dump_runner) &&
		sim_dump_rows(
			sim, file, tag->taggers, tagger_count(sim), sizeof(struct tagger), dump_tagger);
}

static const struct macro_move moves[] = {
#include "sim/tag/macros.def"
};

const struct system tag_system = {
	.name = "tag",
	.palette = "glacier",
	.params = tag_params,
	.param_count = TAG_PARAM_COUNT,
	.moves = moves,
	.move_count = COUNT_OF(moves),
	.impl =
		&(const struct sim_impl){
			.size = sizeof(struct tag),
			.step_block_size = sizeof(struct tag_block),
			.agent_bytes = sizeof(struct runner),
			.dump_header = "x,y,vx,vy,id,kind",
			.budget = tag_budget,
			.passes = &tag_passes,
			.init = tag_init,
			.seed = tag_seed,
			.step = tag_step,
			.draw = tag_draw,
			.dump = tag_dump,
		},
};
