/* The `osc` group. Hosts are given as numbers, because looking up a name can stall for seconds. */
#pragma once

#include "config/section.h"

/* The object is a struct osc_config. */
extern const struct section osc_section;
