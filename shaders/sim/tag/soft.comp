// Reads the small trails, and blurs them. Writes the canvas of the raster path: the dust's hue, and
// the level of the haze and of the shockwaves.
#include "sim/tag/level.glsl"

#include "lib/pixels.glsl"
#include "lib/raster.glsl"
#include "sim/ink/colour.glsl"

// The share of the dust's light that the streaks leave to the haze.
layout(location = 0) uniform float haze_share;

// Where there is no dust, this faint sum gives the middle of the dust's hues.
const vec2 EMPTY_SUM = 1e-3 * vec2(1.0, 0.6);

// `columns` are those of the pixel and of its neighbours to each side.
vec2 blurred_row(int row, ivec3 columns) {
	ivec3 at = row * canvas.size.x + columns;
	vec2 left = unpackHalf2x16(trails[at.x]);
	vec2 middle = unpackHalf2x16(trails[at.y]);
	vec2 right = unpackHalf2x16(trails[at.z]);
	return left + 2.0 * middle + right;
}

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	ivec2 low = max(pixel - 1, 0);
	ivec2 high = min(pixel + 1, canvas.size - 1);
	ivec3 columns = ivec3(low.x, pixel.x, high.x);
	vec2 dust = (blurred_row(low.y, columns) + 2.0 * blurred_row(pixel.y, columns) +
		blurred_row(high.y, columns)) / 16.0;
	float level = haze_share * dust.x / TAG_COVERAGE_RANGE;
	vec2 sum = dust * (1.0 + p.trail_strength) + EMPTY_SUM;
	if (shockwaves.any) {
		// A shockwave multiplies all of the dust's light, and the haze shows what that adds.
		float plain = dust.x / TAG_COVERAGE_RANGE * ink_range();
		float exposed = plain;
		add_shockwaves(pixel, exposed, sum);
		level += (exposed - plain) / ink_range();
	}
	paint_soft(pixel, sqrt(palette(sum.y / sum.x)), min(level, 1.0));
}
