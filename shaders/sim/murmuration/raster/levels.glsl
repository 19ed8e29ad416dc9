// Converts between a level of the detail and the share of the sky's light that passes it.
#include "sim/murmuration/constants.h"

// Above an exposed level of 1, the contrast is at least this, so that the highest level is opaque.
const float DENSE_CONTRAST_MIN = 0.6;

float light_passing(float level) {
	float exposed = EXPOSED_MAX * level + 1e-9;
	return exp(-pow(exposed, exposed > 1.0 ? max(p.contrast, DENSE_CONTRAST_MIN) : p.contrast));
}

float level_passing(float share) {
	float depth = max(-log(max(share, 1e-9)), 1e-9);
	float contrast = depth > 1.0 ? max(p.contrast, DENSE_CONTRAST_MIN) : p.contrast;
	return pow(depth, 1.0 / contrast) * (1.0 / EXPOSED_MAX);
}
