// Keeps the trails of the raster path, at the canvas's size. Reads the accumulation buffer, which
// it clears, and reads and writes the trails. Writes their levels for backdrop.frag.
#include "lib/pixels.glsl"
#include "sim/murmuration/constants.h"
#include "sim/murmuration/trail_shares.glsl"
#include "sim/murmuration/trails.glsl"

layout(rgba16f, binding = 0) writeonly uniform image2D trail_levels;

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	int index = pixel.y * canvas.size.x + pixel.x;
	float cover = with_trail(0.0, update_trail(index, take_cover(index))) / ACCUMULATION_UNIT;
	float level = OPACITY / EXPOSED_MAX * cover * exposure_gain();
	imageStore(trail_levels, pixel, vec4(min(level, 1.0)));
}
