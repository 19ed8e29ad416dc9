/* The eight macros, which mean the same in every system. Each runs 0..1, and rests at one half. */
#pragma once

#include "base/param.h"

#define MACRO_CENTRE 0.5

enum macro {
	MACRO_ENERGY,
	MACRO_SCALE,
	MACRO_ORDER,
	MACRO_FLOW,
	MACRO_TRAILS,
	MACRO_WEIGHT,
	MACRO_COLOUR,
	MACRO_GLOW,
	MACRO_COUNT,
};

extern const struct param macro_params[MACRO_COUNT];
