/* The eight macros, which mean the same in every system. Each runs 0..1, and rests at one half. */
#pragma once

#include "param/param.h"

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

/*
 * What one macro does to one parameter. Moves are relative, so that they suit any preset. Where a
 * move would pass the parameter's limit, it is scaled to end there, so the whole knob has an
 * effect.
 */
struct macro_move {
	enum macro macro;
	int param; /* a PARAM_NUMBER that is not fixed */
	bool times; /* whether the ends are factors, rather than offsets */
	double ends[2]; /* with the macro at 0, and at 1 */
};

/* These write the rows of a system's macros.def, which first includes sim/common_macros.def. */
#define TIMES(macro, param, low, high) {MACRO_##macro, param, true, {low, high}},
#define PLUS(macro, param, low, high) {MACRO_##macro, param, false, {low, high}},
