// How the raster path stores a tone, which is a place in the palette. The canvas has the backdrop's
// tone, and the detail has the plant's difference from that, so that the backdrop has 16 bits.
// Samples are averaged as tones, in which a bright edge looks as smooth as a dim one.
#include "sim/growth/constants.h"

// The share of the ramp that the palette takes.
const float TONE_SPAN = 1.0 - DETAIL_CLEAR;

float soft_level(float backdrop) {
	return TONE_SPAN * backdrop - DETAIL_CLEAR;
}

float detail_level(float tone, float backdrop) {
	return TONE_SPAN * tone - soft_level(backdrop);
}
