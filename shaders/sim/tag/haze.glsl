// The sums of the haze, which is the dust between the walls at the size of the raster path's
// canvas. Each pixel is a word: a count of light in its low half, and that times a hue in its high.
#include "lib/canvas.glsl"
#include "sim/tag/constants.h"

layout(std430, binding = 3) restrict buffer HazeSums { uint haze_sums[]; };

// `place` is out of 2^32 each way. `light` is 1 for a runner of ordinary brightness.
void haze_add(uvec2 place, float light, float hue) {
	ivec2 pixel = ivec2((place >> 16) * uvec2(canvas.size) >> 16);
	float count = round(light * TAG_HAZE_UNIT);
	atomicAdd(
		haze_sums[pixel.y * canvas.size.x + pixel.x], uint(count) | uint(count * hue + 0.5) << 16);
}

// Returns a pixel's light, and its light times hue, and sets them to zero.
vec2 haze_take(ivec2 pixel) {
	int index = pixel.y * canvas.size.x + pixel.x;
	uint word = haze_sums[index];
	haze_sums[index] = 0u;
	return vec2(word & 0xffffu, word >> 16) / TAG_HAZE_UNIT;
}
