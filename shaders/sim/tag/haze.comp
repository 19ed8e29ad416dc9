// Reads the sums of the haze, and clears them. Fades the small trails, and adds the sums to them.
#include "sim/tag/level.glsl"

#include "lib/pixels.glsl"
#include "sim/ink/colour.glsl"
#include "sim/tag/haze.glsl"

// The share of a pixel of the canvas that a runner of ordinary brightness covers.
layout(location = 0) uniform float speck_coverage;

void main() {
	ivec2 pixel = pixel_index();
	if (!outside(pixel, canvas.size)) {
		update_trail(pixel, haze_take(pixel) * speck_coverage, trail_fading());
	}
}
