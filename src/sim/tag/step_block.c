/* Works out tag's clocks, inertia and speck size for one step: see step_block.h. */
#include "sim/tag/step_block.h"

#include "base/maths.h"

/* The share of the picture that the runners would cover, were they spread evenly. */
#define DUST_COVER 0.05
/* The most pixels that one runner is drawn with. */
#define SPECK_AREA_MAX 64
/* The time constant, in seconds, with which rays and ripples adapt to a new number of runners. */
#define LIGHTING_SECONDS 2.0

static uint32_t taggers_at(const struct sim *sim, double cell_size) {
	double count = round(sim->values[TAG_taggers] / (cell_size * cell_size));
	return (uint32_t)clamp(count, 1, sim->system->params[TAG_taggers].max);
}

uint32_t tag_taggers_wanted(const struct sim *sim) {
	return taggers_at(sim, sim->values[TAG_cell_size]);
}

uint32_t tag_tagger_capacity(const struct sim *sim) {
	return taggers_at(sim, sim->system->params[TAG_cell_size].min);
}

/* The share of the way to its target that a value with this time constant goes in one step. */
static float share_per_step(double seconds) {
	return (float)-expm1(-SIM_DT / fmax(seconds, 1e-6));
}

static uint32_t life_step(const struct sim *sim) {
	return (uint32_t)(sim->values[TAG_renewal] * SIM_DT * 0x1p32);
}

static float speck_area(const struct sim *sim) {
	int width = sim_is_raster(sim) ? sim->raster.width : sim->width;
	int height = sim_is_raster(sim) ? sim->raster.height : sim->height;
	return (float)fmin(DUST_COVER * width * height / sim->agents, SPECK_AREA_MAX);
}

void tag_advance_block(struct tag *tag) {
	struct tag_block *block = &tag->block;
	block->taggers = (int32_t)tag_taggers_wanted(&tag->sim);
	block->life_clock += life_step(&tag->sim);
	block->lighting_agents +=
		((float)tag->sim.agents - block->lighting_agents) * share_per_step(LIGHTING_SECONDS);
}

void tag_write_block(struct tag *tag) {
	struct sim *sim = &tag->sim;
	struct tag_block *block = &tag->block;
	block->world[0] = (float)sim->world_width;
	block->world[1] = (float)sim->world_height;
	block->agents = sim->agents;
	block->key = sim_step_key(sim);
	block->life_step = life_step(sim);
	block->agility = share_per_step(sim->values[TAG_inertia]);
	block->tagger_agility = share_per_step(sim->values[TAG_tagger_inertia]);
	block->speck_area = speck_area(sim);
	sim_write_block(sim, block);
}
