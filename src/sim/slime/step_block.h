/* Turns slime's parameter values into the uniform block that its passes read in one step. */
#pragma once

#include "sim/slime/state.h"

/* Updates slime->block from the values, the agent count and the phases, and uploads it. */
void slime_write_block(struct slime *slime);

/* The mean time in seconds for which a stroke shows on the raster path. */
double slime_fibre_life(const struct sim *sim);

/* Whether these values need a rule that the BASIC move pass leaves out, other than a push. */
bool slime_uses_extras(const double *values);
