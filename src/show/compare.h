/* Decides whether one preset can morph into another. */
#pragma once

#include "show/show.h"

/* Whether agents that were started for one preset can play the other with no new allocation. */
bool presets_share_agents(const struct preset *a, const struct preset *b);
