// Draws the two lines of trees, and their reflection, into the detail. Reads the frame and the
// octaves texture. Writes the level that leaves as much of the sky's light as the trees do.
#include "sim/murmuration/land.glsl"
#include "sim/murmuration/raster/frame_block.glsl"
#include "sim/murmuration/raster/levels.glsl"
#include "sim/murmuration/raster/octaves.glsl"

in vec2 angles;
in vec2 tops;
layout(location = 0) out vec4 level;

// The periods of noise that leaves have in a turn of bearing, and in a unit of elevation.
const vec2 LEAF_PERIODS = vec2(36.0, 5.7);
// An edge is this many pixels wide.
const float EDGE_PIXELS = 1.5;

float reflected(float below) {
	vec2 at = vec2(3.0 * angles.x, 0.35 * log(below + 0.004));
	float ripple = two_octaves(at + frame.cloud_drift.xx * vec2(8, 40) / float(NOISE_PERIOD));
	return below * (1.0 + RIPPLE_STRETCH * ripple * min(50.0 * below, 1.0));
}

void main() {
	// Most of the strip lies well within the near trees.
	float solid = 0.85 * tops.y - 0.6 * LEAF_SHARE * TREE_SCALES.y - frame.pixel;
	if (abs(angles.y) < solid || (angles.y < 0.0 && p.sky != SKY_WATER)) {
		level = vec4(frame.tree_level);
		return;
	}
	float elevation = angles.y < 0.0 ? reflected(-angles.y) : angles.y;
	float leaves = two_octaves(vec2(angles.x, elevation) * LEAF_PERIODS);
	vec2 inside = tops + LEAF_SHARE * TREE_SCALES * leaves - elevation;
	vec2 cover = clamp(inside / (EDGE_PIXELS * frame.pixel) + 0.5, 0.0, 1.0);
	// Edges are mixed in square roots of light, in which they look smooth.
	vec2 trees = sqrt(frame.tree_light);
	level = vec4(level_passing(square(mix(mix(1.0, trees.x, cover.x), trees.y, cover.y))));
}
