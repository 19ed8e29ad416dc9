// Runs once. Reads the octaves texture, and writes the skyline's texture: see skyline.glsl.
#include "sim/murmuration/raster/octaves.glsl"
#include "sim/murmuration/raster/skyline.glsl"

in vec2 angles;
in vec2 tops;
layout(location = 0) out vec4 colour;

// The periods of noise that leaves have in a turn of bearing, and in a unit of elevation.
const vec2 LEAF_PERIODS = vec2(48.0, 7.6);

void main() {
	float leaves = clamp(two_octaves(angles * LEAF_PERIODS), -LEAVES_MAX, LEAVES_MAX);
	vec2 leafy = max(tops + LEAF_SHARE * TREE_SCALES * leaves, HEDGE);
	colour = vec4((leafy - angles.y) / SKYLINE_RANGE + 0.5, 0, 0);
}
