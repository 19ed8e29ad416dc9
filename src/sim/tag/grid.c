/* Sizes tag's grid, and runs the passes that list the taggers near each cell: see grid.h. */
#include "sim/tag/grid.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "sim/tag/passes.h"
#include "sim/tag/step_block.h"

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
/* Regions are sized to hold this many taggers each when all the taggers are in play. */
#define TAGGERS_PER_REGION 4.0

uint32_t tag_cell_count(const struct tag *tag) {
	return (uint32_t)(tag->block.cells[0] * tag->block.cells[1]);
}

static uint32_t region_count(const struct tag *tag) {
	return (uint32_t)(tag->block.regions[0] * tag->block.regions[1]);
}

void tag_grid_init(struct tag *tag) {
	struct sim *sim = &tag->sim;
	struct tag_block *block = &tag->block;
	double taggers = tag_taggers_wanted(sim);
	double cells = clamp(sim->capacity / RUNNERS_PER_CELL, CELLS_PER_TAGGER_MIN * taggers,
		CELLS_PER_TAGGER_MAX * taggers);
	cells = fmax(fmin(cells, sim->capacity / RUNNERS_PER_CELL_MIN), CELLS_MIN);
	double side = sqrt(sim->world_width * sim->world_height / cells);
	block->cells[0] = (int32_t)ceil(sim->world_width / side);
	block->cells[1] = (int32_t)ceil(sim->world_height / side);
	block->region_side =
		(int32_t)fmax(1, round(sqrt(cells * TAGGERS_PER_REGION / tag_tagger_capacity(sim))));
	for (int i = 0; i < 2; i++) {
		block->regions[i] = (int32_t)divide_up(block->cells[i], block->region_side);
	}

	struct pool *pool = &sim->pool;
	tag->occupied = pool_zeros(pool, sizeof(uint32_t) * tag_cell_count(tag));
	tag->regions = pool_buffer(pool, sizeof(int32_t[1 + TAG_REGION_MAX]) * region_count(tag));
	tag->shortlists = pool_buffer(pool, sizeof(uint32_t[4]) * tag_cell_count(tag));
}

void tag_bind_state(const struct tag *tag) {
	bind_storage(0, tag->runners);
	bind_storage(1, tag->taggers);
	bind_storage(2, tag->regions);
	bind_storage(4, tag->claims);
	bind_storage(5, tag->occupied);
	bind_storage(6, tag->shortlists);
}

void tag_list_taggers(const struct tag *tag) {
	if (tag->block.taggers > TAG_REGION_MAX) {
		compute_pass(tag->sim.programs[TAG_PASS_REGION], region_count(tag), GROUP_SIZE);
	}
	compute_pass(tag->sim.programs[TAG_PASS_SHORTLIST], tag_cell_count(tag), GROUP_SIZE);
}
