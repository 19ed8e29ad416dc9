// The shapes of the trees, the water and the mist, on either path. An elevation is the tangent of
// an angle above the horizon, and `below` is that of one below it.
#include "lib/noise.glsl"

// The tangent of the tallest tree's elevation.
const float TREE_TOP = 0.03;
// The values of `height` between which mist rises over the land, and its share of the sky's light.
const vec2 MIST_HEIGHTS = vec2(0.25, 0.7);
const float MIST_LIGHT = 0.62;
// For the far line of trees and the near one: its height, and how much of `haze` pales it.
const vec2 TREE_SCALES = TREE_TOP * vec2(0.45, 0.75);
const vec2 TREE_HAZES = vec2(0.9, 0.1);
// The near line is this many rows of noise from the far one.
const float NEAR_TREES_LAYER = 9.0;
// How far leaves move the top of a line, and how far the near line is lowered, as shares of it.
const float LEAF_SHARE = 0.13;
const float NEAR_TREES_DROP = 0.1;
// How far a ripple stretches the trees' reflection.
const float RIPPLE_STRETCH = 0.35;

// How tall the woods of a line are, 0..1. `bearing` is in turns, so that the line closes on itself.
float woods_at(float bearing, float layer) {
	return smoothstep(0.25, 0.75, noise(vec2(bearing * float(NOISE_PERIOD), 11.0 + layer)));
}

// The height of a line of trees. `crowns` and `twigs` are noise, 0..1.
float tree_height(float woods, float crowns, float twigs) {
	return 0.16 + 0.62 * woods * (0.35 + 0.65 * crowns) + 0.1 * twigs;
}

float tree_line(float bearing, float layer) {
	float x = bearing * float(NOISE_PERIOD);
	return tree_height(woods_at(bearing, layer), sqrt(noise(vec2(7.0 * x, 17.0 + layer))),
		noise(vec2(17.0 * x, 23.0 + x)));
}

// The share of the sky's light that water reflects. `ripple` is about -1..1.
float water_share(float below, float ripple) {
	return (0.3 + 0.6 * exp(-9.0 * below)) * (1.0 + 0.15 * ripple);
}

// The share of the sky's light that the mist at the foot of the trees gives.
float low_mist(float below) {
	return 0.2 * p.haze * exp(-55.0 * below);
}

// The land is as dark as the birds, so a camera that is high enough to see them against it looks
// down on mist, lit by the sky. This is how far that mist has risen, 0..1.
float mist_risen() {
	return p.camera == CAMERA_GROUND ? smoothstep(MIST_HEIGHTS.x, MIST_HEIGHTS.y, p.height) : 0.0;
}

// Where a ray that points down meets that mist.
vec2 mist_place(vec3 eye, vec3 ray) {
	return eye.xz + ray.xz * eye.y / (0.03 - ray.y);
}

// The share of the sky's light that the mist gives once it has risen. `banks` is noise about 0.
float high_mist(float risen, float below, float banks) {
	return risen * smoothstep(0.0, 0.06, below) *
		(MIST_LIGHT + 0.3 * banks * min(5.0 * below, 1.0));
}
