/* Describes the macros as parameters, for listings and bindings. */
#include "sim/macro.h"

#define MACRO(id, text) .name = #id, .max = 1, .initial = MACRO_CENTRE, .help = (text)

const struct param macro_params[MACRO_COUNT] = {
	[MACRO_ENERGY] = {MACRO(energy, "From languid to frantic")},
	[MACRO_SCALE] = {MACRO(scale, "From fine forms to large ones")},
	[MACRO_ORDER] = {MACRO(order, "From loose and wild to tight and regular")},
	[MACRO_FLOW] = {MACRO(flow, "A current or swirl through the whole picture")},
	[MACRO_TRAILS] = {MACRO(trails, "How long the past lingers")},
	[MACRO_WEIGHT] = {MACRO(weight, "From faint and thin to dense and bold")},
	[MACRO_COLOUR] = {MACRO(colour, "Turns the palette's hues one way or the other")},
	[MACRO_GLOW] = {MACRO(glow, "From dry and crisp to luminous")},
};
