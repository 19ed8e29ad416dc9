/* Declares slime's passes as rows: see gpu/pass.h. */
#include "sim/slime/passes.h"

#include "base/maths.h"
#include "sim/slime/state.h"
#include "sim/textures.h"

/* The options that say how the trail is stored. */
#define LAYOUT "SPECIES NARROW_IMAGES"

const struct param slime_params[] = {
#define PARAM PARAM_ENTRY
#include "sim/slime/params.def"
#undef PARAM
};

static const struct pass passes[] = {
	[SLIME_PASS_SEED] = {.path = "sim/slime/seed.comp", .writes = "Agents"},
	[SLIME_PASS_SENSOR_AVERAGE] = {.path = "sim/slime/sensor_average.comp", .options = LAYOUT},
	[SLIME_PASS_MOVE] = {.path = "sim/slime/move.comp",
		.options = LAYOUT " GATHER",
		.reads = "WindowCentres",
		.updates = "Agents Deposits"},
	[SLIME_PASS_BASIC_MOVE] = {.path = "sim/slime/move.comp",
		.defines = "BASIC",
		.options = LAYOUT " GATHER",
		.reads = "WindowCentres",
		.updates = "Agents Deposits"},
	[SLIME_PASS_FIELD] = {.path = "sim/slime/field.comp", .options = LAYOUT, .updates = "Deposits"},
	[SLIME_PASS_COUNT_TILES] = {.path = "sim/slime/count_tiles.comp",
		.options = "SPECIES",
		.reads = "Deposits",
		.writes = "Counts"},
	[SLIME_PASS_SORT] = {.path = "sim/slime/sort.comp",
		.options = "GATHER",
		.reads = "Agents",
		.updates = "Starts",
		.writes = "Sorted WindowCentres"},
	[SLIME_PASS_RESAMPLE] = {.path = "sim/slime/resample.comp",
		.reads = "Agents",
		.writes = "Resampled"},
	[SLIME_PASS_SHADE] = {.path = "sim/slime/shade.comp", .options = LAYOUT},
	[SLIME_PASS_SHOCKWAVE_SHADE] = {.path = "sim/slime/shade.comp",
		.defines = "SHOCKWAVES",
		.options = LAYOUT},
};

static const char *const variants[] = {
	"",
	[SLIME_VARIANT_NARROW] = "NARROW_IMAGES",
	[SLIME_VARIANT_GATHER] = "GATHER",
	[SLIME_VARIANT_NARROW | SLIME_VARIANT_GATHER] = "NARROW_IMAGES GATHER",
	[SLIME_VARIANT_SPECIES] = "SPECIES",
	NULL,
};

/* A preset with no food has a texture of one texel. */
static const struct pass_texture textures[] = {
	{"trail density old_trail old_density averaged next_trail next_density", .wrap = GL_REPEAT,
		.narrow = true},
	{"food", GL_R8, .power_of_two = true},
	SIM_PALETTE_TEXTURE,
	{0},
};

const struct pass_list slime_passes = {
	.name = "slime",
	.passes = passes,
	.count = COUNT_OF(passes),
	.variants = variants,
	.params = slime_params,
	.param_count = SLIME_PARAM_COUNT,
	.textures = textures,
	.includes = {&scan_passes},
};
