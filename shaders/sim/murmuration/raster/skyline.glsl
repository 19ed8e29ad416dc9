// The skyline's texture. Red and green say how far a place is below the top of the far trees and of
// the near ones, so that an edge can be made sharp at any size. Each band is a part of the horizon,
// from its foot up to TREE_TOP.
#include "sim/murmuration/constants.h"
#include "sim/murmuration/land.glsl"

// The channels go from 0 to 1 over this much elevation, and are a half at the edge.
const float SKYLINE_RANGE = 0.005;
// The noise of the leaves is limited to this.
const float LEAVES_MAX = 0.5;
// The lines are never lower than this, so that they hide the land's edge in the canvas.
const float HEDGE = 0.0012;

const vec2 SKYLINE_TEXELS = vec2(SKYLINE_WIDTH, SKYLINE_ROWS * SKYLINE_BANDS);

// The texture coordinates of an elevation, at a share of the way along a band.
vec2 skyline_place(int band, float along, float elevation) {
	vec2 texel = vec2(along, elevation / TREE_TOP) * vec2(SKYLINE_WIDTH - 1, SKYLINE_ROWS - 1);
	return (texel + vec2(0, band * SKYLINE_ROWS) + 0.5) / SKYLINE_TEXELS;
}
