// Draws the two lines of trees, and their reflection, into the detail. Reads the frame and the
// octaves texture. Writes the level that leaves as much of the sky's light as the trees do.
#include "sim/murmuration/land.glsl"
#include "sim/murmuration/raster/frame_block.glsl"
#include "sim/murmuration/raster/octaves.glsl"

in vec3 heights;
in float turns;
in float solid;
flat in vec3 scales;
layout(location = 0) out vec4 level;

// The periods of noise that leaves have in a turn of bearing, and in a unit of elevation.
const vec2 LEAF_PERIODS = vec2(44.0, 7.0);
// An edge is this many pixels wide.
const float EDGE_PIXELS = 1.8;

// The height of what is mirrored this many pixels below the horizon.
float mirrored(float pixels) {
	float below = pixels * scales.z;
	vec2 at = vec2(3.0 * turns, 0.3 * log2(below + 0.004));
	float ripple = two_octaves(at + frame.cloud_drift.xx * vec2(8, 40) / float(NOISE_PERIOD));
	return pixels * (1.0 + RIPPLE_STRETCH * ripple * min(50.0 * below, 0.8));
}

void main() {
	level = vec4(frame.tree_levels.y);
	float height = heights.x;
	if (height > solid || (height < -solid && p.sky == SKY_WATER)) {
		if (height < 0.0) {
			height = p.sky == SKY_WATER ? mirrored(-height) : -scales.y;
		}
		float leaves = two_octaves(vec2(turns, height * scales.z) * LEAF_PERIODS);
		vec2 cover = clamp((heights.yz + scales.xy * leaves - height) / EDGE_PIXELS + 0.5, 0.0, 1.0);
		// Light falls off exponentially with the level, so the squares give an even edge.
		cover *= cover;
		level = vec4(mix(frame.tree_levels.x * cover.x, frame.tree_levels.y, cover.y));
	}
}
