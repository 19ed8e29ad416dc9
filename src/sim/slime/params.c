#include "sim/system.h"

static const struct param params[] = {
#define PARAM PARAM_ENTRY
#include "sim/slime/params.def"
#undef PARAM
};

const struct system slime_system = {
	.name = "slime",
	.palette = "bone",
	.params = params,
	.param_count = sizeof(params) / sizeof(params[0]),
};
