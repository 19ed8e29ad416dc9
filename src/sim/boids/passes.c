/* Declares the boids' passes as rows: see gpu/pass.h. */
#include "sim/boids/passes.h"

#include "base/maths.h"
#include "sim/boids/state.h"
#include "sim/textures.h"

const struct param boids_params[] = {
#define PARAM PARAM_ENTRY
#include "sim/boids/params.def"
#undef PARAM
};

static const struct pass passes[] = {
	[BOIDS_PASS_SEED] = {.path = "sim/boids/seed.comp",
		.updates = "GridCounts",
		.writes = "Agents Predators"},
	[BOIDS_PASS_MOVE] = {.path = "sim/boids/move.comp",
		.options = "SPECIES MANY_REGISTERS",
		.reads = "Bodies Labels Predators GridStarts GridSamples",
		.updates = "GridCounts",
		.writes = "Agents"},
	[BOIDS_PASS_PLACE] = {.path = "sim/boids/place.comp",
		.reads = "Agents GridStarts",
		.updates = "GridCounts GridSamples",
		.writes = "Bodies Labels GridOldSamples"},
	[BOIDS_PASS_HUNT] = {.path = "sim/boids/hunt.comp",
		.reads = "Predators GridStarts",
		.writes = "Next"},
	[BOIDS_PASS_ORDER_BY_ID] = {.path = "sim/boids/order_by_id.comp",
		.reads = "Agents",
		.writes = "ById"},
	[BOIDS_PASS_POPULATE] = {.path = "sim/boids/populate.comp",
		.reads = "ById",
		.updates = "GridCounts",
		.writes = "Agents"},
	[BOIDS_PASS_DRAW] = {.path = "sim/boids/draw.comp",
		.reads = "Agents Predators",
		.updates = "InkSums"},
	[BOIDS_PASS_DRAW_DROPPED] = {.path = "sim/boids/draw_dropped.comp",
		.reads = "Dropped",
		.updates = "InkSums"},
};

static const char *const variants[] = {
	"",
	[BOIDS_VARIANT_SPECIES] = "SPECIES",
	[BOIDS_VARIANT_MANY_REGISTERS] = "MANY_REGISTERS",
	[BOIDS_VARIANT_SPECIES | BOIDS_VARIANT_MANY_REGISTERS] = "SPECIES MANY_REGISTERS",
	NULL,
};

/* A preset with no obstacles has a texture of one texel. */
static const struct pass_texture textures[] = {
	{"obstacle_distances", .format = GL_R16F},
	SIM_PALETTE_TEXTURE,
	{0},
};

const struct pass_list boids_passes = {
	.name = "boids",
	.passes = passes,
	.count = COUNT_OF(passes),
	.variants = variants,
	.params = boids_params,
	.param_count = BOIDS_PARAM_COUNT,
	.textures = textures,
	.includes = {&scan_passes, &ink_passes},
};
