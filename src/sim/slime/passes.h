/* The shader passes of the slime system, and the variants that they are compiled in. */
#pragma once

#include "gpu/pass.h"

enum slime_pass {
	SLIME_PASS_SEED,
	SLIME_PASS_SENSOR_AVERAGE,
	SLIME_PASS_MOVE,
	SLIME_PASS_BASIC_MOVE,
	SLIME_PASS_FIELD,
	SLIME_PASS_COUNT_TILES,
	SLIME_PASS_SORT,
	SLIME_PASS_RESAMPLE,
	SLIME_PASS_SHADE,
	SLIME_PASS_SHOCKWAVE_SHADE,
};

/* Several species have one variant. One species may have either or both of the other two bits. */
enum slime_variant {
	SLIME_VARIANT_NARROW = 1, /* the textures have one channel */
	SLIME_VARIANT_GATHER = 2, /* groups count and rank their agents in shared memory */
	SLIME_VARIANT_SPECIES = 4,
};

/* The rows of params.def, which the shaders see as `p`. */
extern const struct param slime_params[];
extern const struct pass_list slime_passes;
