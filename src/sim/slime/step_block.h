/* Turns slime's parameter values into the uniform block that its passes read in one step. */
#pragma once

#include "sim/slime/state.h"

/* Updates slime->block from the values, the agent count and the phases, and uploads it. */
void slime_write_block(struct slime *slime);
