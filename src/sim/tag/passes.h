/* The shader passes of the tag system. */
#pragma once

#include "gpu/pass.h"

enum tag_pass {
	TAG_PASS_SEED,
	TAG_PASS_SIGHT,
	TAG_PASS_REGION,
	TAG_PASS_SHORTLIST,
	TAG_PASS_RUN,
	TAG_PASS_CHASE,
	TAG_PASS_POPULATE,
	TAG_PASS_DRAW,
};

/* The rows of params.def, which the shaders see as `p`. */
extern const struct param tag_params[];
extern const struct pass_list tag_passes;
