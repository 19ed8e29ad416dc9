// Places the point that holds one agent's streak: a runner's, or a tagger's if TAGGER is defined.
// Reads struct streak of sim/tag/state.h; writes the streak's shape for streak.frag.
#include "lib/raster.glsl"
#include "sim/ink/factors.glsl"
#include "sim/tag/constants.h"

layout(location = 0) in vec2 head;
layout(location = 1) in vec2 way;
layout(location = 2) in float area;

// The detail's pixels in one px.
layout(location = 0) uniform float scale;
// The streaks are this many times as bright, to make up for those that are not drawn.
layout(location = 1) uniform float gain;

// Lengths are in the detail's pixels. `along` is a unit vector.
flat out vec2 middle;
flat out vec2 along;
flat out vec2 shape;
flat out float light;

// A runner's streak fades to nothing this many pixels to each side.
const float HALF_WIDTH = 1.2;
// The share of that width which the point must hold at the streak's corners, where little light is.
const float CORNER_SHARE = 0.7;
// A tagger's point reaches this many times its radius.
const float TAGGER_REACH = 1.7;

void main() {
	vec2 run = way * (TAG_STREAK_MAX * scale) + vec2(1e-4, 0.0);
	middle = head * canvas.detail_size - 0.5 * run;
	along = normalize(run);
	float span = dot(run, along);
	light = area * gain * factors.fading.y / TAG_COVERAGE_RANGE;
#ifdef TAGGER
	// The dot is stretched until those of consecutive frames join, and keeps its total light.
	float radius = 0.5 * p.tagger_size * scale;
	float wide = max(radius, TAG_TAGGER_RADIUS_MIN);
	float stretched = length(vec2(wide, span));
	shape = -TAG_TAGGER_FALLOFF / vec2(square(stretched), square(wide));
	light *= TAG_TAGGER_LIGHT * square(radius) / (wide * stretched);
	gl_PointSize = 2.0 * TAGGER_REACH * stretched;
#else
	// Each end fades over one pixel, across which the next frame's streak fades in.
	span = max(span, 1.0);
	shape = vec2(0.5 * span + 0.5, HALF_WIDTH);
	light /= span * square(HALF_WIDTH);
	vec2 extent = abs(along) * shape.x + abs(along.yx) * (CORNER_SHARE * HALF_WIDTH);
	gl_PointSize = 2.0 * max(max(extent.x, extent.y), HALF_WIDTH);
#endif
	gl_Position = detail_position(middle);
}
