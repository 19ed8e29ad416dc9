/*
 * Declares tag's passes as rows: see gpu/pass.h. Runners are in no order, so each one that is drawn
 * fetches the ink tiles that it touches. A region's list seldom fills more than two cache lines.
 */
#include "sim/tag/passes.h"

#include "base/maths.h"
#include "sim/tag/state.h"
#include "sim/textures.h"

const struct param tag_params[] = {
#define PARAM PARAM_ENTRY
#include "sim/tag/params.def"
#undef PARAM
};

static const struct pass passes[] = {
	[TAG_PASS_SEED] = {.path = "sim/tag/seed.comp", .writes = "Runners Taggers Occupied"},
	[TAG_PASS_SIGHT] = {.path = "sim/tag/sight.comp",
		.reads = "Runners Occupied",
		.updates = "Taggers",
		.writes = "Claims",
		.scattered = {{"Runners", 0.01}}},
	[TAG_PASS_REGION] = {.path = "sim/tag/region.comp",
		.reads = "Taggers",
		.updates = "Regions",
		.scattered = {{"Regions", 2}}},
	[TAG_PASS_SHORTLIST] = {.path = "sim/tag/shortlist.comp",
		.reads = "Taggers Regions",
		.writes = "Shortlists Occupied",
		.scattered = {{"Regions", 0.25}}},
	[TAG_PASS_RUN] = {.path = "sim/tag/run.comp",
		.reads = "Taggers Regions Shortlists",
		.updates = "Runners Claims Occupied",
		.scattered = {{"Regions", 0.02}}},
	[TAG_PASS_CHASE] = {.path = "sim/tag/chase.comp",
		.reads = "Claims",
		.updates = "Runners Taggers",
		.scattered = {{"Runners", 1}}},
	[TAG_PASS_POPULATE] = {.path = "sim/tag/populate.comp",
		.reads = "Taggers Regions",
		.updates = "Runners",
		.writes = "Occupied"},
	[TAG_PASS_DRAW] = {.path = "sim/tag/draw.comp",
		.reads = "Runners Taggers Regions Shortlists",
		.updates = "InkSums",
		.scattered = {{"InkSums", 1.9}, {"Regions", 0.02}}},
};

const struct pass_list tag_passes = {
	.name = "tag",
	.passes = passes,
	.count = COUNT_OF(passes),
	.params = tag_params,
	.param_count = TAG_PARAM_COUNT,
	.textures = (const struct pass_texture[]){SIM_NOISE_TEXTURE, SIM_PALETTE_TEXTURE, {0}},
	.includes = {&ink_passes},
};
