/* Adds or drops runners, and copies a running game into a new sim: see resize.h. */
#include "sim/tag/resize.h"

#include "gpu/compute.h"
#include "gpu/transfer.h"
#include "sim/tag/grid.h"
#include "sim/tag/passes.h"
#include "sim/tag/step_block.h"

/* As in shaders/sim/tag/populate.comp. */
enum {
	LOCATION_OLD_COUNT,
	LOCATION_FIRST_ID,
};

void tag_set_agents(struct sim *sim, uint32_t previous) {
	struct tag *tag = (struct tag *)sim;
	tag_write_block(tag);
	tag_bind_state(tag);
	tag_list_taggers(tag);

	GLuint program = sim->programs[TAG_PASS_POPULATE];
	glProgramUniform1ui(program, LOCATION_OLD_COUNT, previous);
	glProgramUniform1ui(program, LOCATION_FIRST_ID, tag->next_id);
	compute_pass(program, sim->agents, GROUP_SIZE);
	if (sim->agents > previous) {
		tag->next_id += sim->agents - previous;
	}
}

void tag_carry_over(struct sim *sim, const struct sim *from) {
	struct tag *tag = (struct tag *)sim;
	const struct tag *old = (const struct tag *)from;
	tag->next_id = old->next_id;
	tag->block.life_clock = old->block.life_clock;
	tag->block.taggers = old->block.taggers;
	tag->block.lighting_agents = old->block.lighting_agents;
	transfer_buffer(tag->runners, old->runners, sizeof(struct runner) * sim->agents);
	transfer_buffer(tag->taggers, old->taggers, sizeof(struct tagger) * tag_tagger_capacity(sim));
	ink_carry_over(&tag->ink, sim, &old->ink, from);
	/* This adds no runner, but fills in the new grid. */
	tag_set_agents(sim, sim->agents);
}
