// How the raster path stores a tone, which is a place in the palette. The canvas has the backdrop's
// tone, and the detail has the plant's difference from that, so that the backdrop has 16 bits.
// Samples are averaged as tones, in which a bright edge looks as smooth as a dim one.
#include "sim/growth/constants.h"

// The share of the ramp that the palette takes.
const float TONE_SPAN = 1.0 - DETAIL_CLEAR;
// The tone curve never reaches 1, so a higher tone than this is taken for it.
const float TONE_MAX = 0.995;

float soft_level(float backdrop) {
	return TONE_SPAN * backdrop - DETAIL_CLEAR;
}

float backdrop_tone(float soft) {
	return max(soft + DETAIL_CLEAR, 0.0) / TONE_SPAN;
}

// The inverse of `tone`.
float exposed_of(float t) {
	t = min(t, TONE_MAX);
	return pow(max(t / (1.0 - t), 1e-9), 1.0 / p.contrast);
}

float detail_level(float tone, float backdrop) {
	return TONE_SPAN * tone - soft_level(backdrop);
}
