// Reads the sums of the haze, and clears them. Fades the small trails, and adds the sums to them.
#include "sim/tag/level.glsl"

#include "lib/pixels.glsl"
#include "sim/ink/colour.glsl"
#include "sim/tag/fading.glsl"
#include "sim/tag/haze.glsl"

// The share of a pixel of the canvas that a runner of ordinary brightness covers.
layout(location = 0) uniform float speck_coverage;
layout(location = 2) uniform float has_trails;

// A crowd on one pixel would show the blur's square outline, so its coverage is limited to this,
// or to that of this many runners if that is more.
const float CROWD_COVERAGE_MAX = 0.6;
const float CROWD_RUNNERS_MIN = 16.0;

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	vec2 fresh = haze_take(pixel) * speck_coverage;
	float limit = max(CROWD_COVERAGE_MAX, CROWD_RUNNERS_MIN * speck_coverage);
	fresh *= limit / max(fresh.x, limit);
	update_trail(pixel, fresh, vec2(trails_kept(), trails_added(has_trails)));
}
