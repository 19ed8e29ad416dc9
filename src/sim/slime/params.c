/* The table of slime's parameters, which the passes of both paths read. */
#include "sim/slime/state.h"

const struct param slime_params[SLIME_PARAM_COUNT] = {
#define PARAM PARAM_ENTRY
#include "sim/slime/params.def"
#undef PARAM
};
