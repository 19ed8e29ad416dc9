// The vertices of the lines that trace trails. A vertex is four 16-bit fractions: its place, its
// time on the lines' clock, and the square root of its dwell. That is the boid's coverage, summed
// over the seconds that it took to pass. sim/boids/raster.c mirrors this.
#include "lib/canvas.glsl"
#include "sim/boids/raster/frame.glsl"

// Places reach this far in clip space.
const float LINE_PLACE_RANGE = 1.25;
const float LINE_DWELL_MAX = 16.0;
const float LINE_CLOCK_STEPS = float(BOIDS_LINE_CLOCK_STEPS);

// A stored place, in clip space.
vec2 line_place(vec2 stored) {
	return stored * (2.0 * LINE_PLACE_RANGE) - LINE_PLACE_RANGE;
}

// This frame's time in turns of the clock.
float line_now() {
	return (frame.line_clock + canvas.blend) / LINE_CLOCK_STEPS;
}

// The steps since a stored time. A time that has been rounded up does not count as very old.
float line_age(float stored) {
	return fract(line_now() + 1.0 / 32768.0 - stored) * LINE_CLOCK_STEPS;
}
