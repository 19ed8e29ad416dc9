// Keeps the trails of the raster path, at half the canvas's size. Reads the accumulation buffer,
// which it clears, and reads and writes the trails. Writes their levels for backdrop.frag.
#define HALF_SIZE
#include "lib/pixels.glsl"
#include "sim/murmuration/constants.h"
#include "sim/murmuration/trail_shares.glsl"
#include "sim/murmuration/trails.glsl"

layout(rgba16f, binding = 0) writeonly uniform image2D trail_levels;
// The frames since the trails were last updated.
layout(location = 1) uniform float frames;

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, accumulation_size())) {
		return;
	}
	int index = pixel.y * accumulation_size().x + pixel.x;
	float trail = update_trail(index, take_cover(index), frames * canvas.elapsed);
	float cover = with_trail(0.0, trail) / ACCUMULATION_UNIT;
	float level = OPACITY / EXPOSED_MAX * cover * exposure_gain();
	imageStore(trail_levels, pixel, vec4(min(level, 1.0)));
}
