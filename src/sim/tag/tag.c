/* Allocates tag's state, and runs the passes that seed, step and draw it. */
#include "sim/tag/tag.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/agent_dump.h"
#include "sim/tag/grid.h"
#include "sim/tag/passes.h"
#include "sim/tag/resize.h"
#include "sim/tag/step_block.h"
#include "sim/textures.h"

/* The taggers share this many threads to look for runners with, or this many for each cell. */
#define SIGHT_THREADS_MIN 8192.0
#define SIGHT_THREADS_PER_CELL 4.0

static struct budget tag_budget(const double *values) {
	/* The regions that many taggers need cost about as much as a thousand runners. */
	double agents = values[TAG_taggers] > TAG_REGION_MAX ? 25e3 : 26e3;
	return (struct budget){.agents = agents, .pixels = 140e3, .agents_max = values[TAG_population]};
}

/* The number of taggers in play. */
static uint32_t tagger_count(const struct sim *sim) {
	return (uint32_t)((const struct tag *)sim)->block.taggers;
}

static void tag_init(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	struct pool *pool = &sim->pool;
	tag->runners = pool_buffer(pool, sizeof(struct runner) * sim->capacity);
	tag->taggers = pool_buffer(pool, sizeof(struct tagger) * tag_tagger_capacity(sim));
	tag->claims = pool_buffer(pool, sizeof(uint32_t[2]) * tag_tagger_capacity(sim));
	tag_grid_init(tag);
	tag->noise = sim_noise_texture(sim);
	ink_init(&tag->ink, sim, sim->values[TAG_trails]);
	sim_use_variant(sim, 0);
}

static void tag_seed(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	tag->block.life_clock = 0;
	tag->block.lighting_agents = (float)sim->agents;
	tag_advance_block(tag);

	/* The taggers that are not in play are seeded too. */
	tag->block.taggers = (int32_t)tag_tagger_capacity(sim);
	tag->next_id = sim->agents + tagger_count(sim);
	tag_write_block(tag);
	tag_bind_state(tag);
	compute_pass(sim->programs[TAG_PASS_SEED], tag->next_id, GROUP_SIZE);
	tag->block.taggers = (int32_t)tag_taggers_wanted(sim);
	tag_write_block(tag);
}

static void tag_step(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	tag_advance_block(tag);
	tag_write_block(tag);
	tag_bind_state(tag);
	double threads = fmax(SIGHT_THREADS_MIN, SIGHT_THREADS_PER_CELL * tag_cell_count(tag));
	uint32_t team_bits =
		(uint32_t)log2(clamp(threads / tagger_count(sim), TAG_SIGHT_TEAM_MIN, GROUP_SIZE));
	glProgramUniform1ui(sim->programs[TAG_PASS_SIGHT], 0, team_bits);
	compute_pass(sim->programs[TAG_PASS_SIGHT], tagger_count(sim) << team_bits, GROUP_SIZE);
	tag_list_taggers(tag);
	compute_pass(sim->programs[TAG_PASS_RUN], sim->agents, GROUP_SIZE);
	compute_pass(sim->programs[TAG_PASS_CHASE], tagger_count(sim), GROUP_SIZE);
}

static void tag_draw(struct sim *sim) {
	struct tag *tag = (struct tag *)sim;
	tag_bind_state(tag);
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
			.set_agents = tag_set_agents,
			.carry_over = tag_carry_over,
			.dump = tag_dump,
		},
};
