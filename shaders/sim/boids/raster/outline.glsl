// The layout of the table of outlines, which outline.comp writes and the sprites read.
#include "sim/boids/constants.h"
#include "sim/boids/shape.glsl"

const vec3 HALF_WIDTHS = vec3(BOIDS_HALF_WIDTHS);
// A fish's quad leans after its tail, about a point this far from its nose, by up to this slope.
// It can then be a third narrower.
const float LEAN_PIVOT = 0.3;
const float LEAN_MAX = 0.075;

float quad_lean(int shape, float tail_phase) {
	return shape == SHAPE_FISH ? LEAN_MAX * body_wave(tail_phase, 1.0) : 0.0;
}

// The texture coordinate of a phase in a set of rows. Set 0 is the boids', and 1 the predators'.
float outline_row(int set, float tail_phase) {
	float row = float(set * (BOIDS_OUTLINE_PHASES + 1)) +
		fract(tail_phase) * float(BOIDS_OUTLINE_PHASES);
	return (row + 0.5) / float(BOIDS_OUTLINE_ROWS);
}
