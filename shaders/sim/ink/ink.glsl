// Adds to and takes from the per-pixel sums that the 2D systems draw into: see src/sim/ink.h.
// Positions are in canvas pixels.
#include "lib/canvas.glsl"

const int INK_TILE_MASK = INK_TILE_SIDE - 1;

// Each pixel has two sums: its coverage, and its coverage times hue. They are two words, or are
// packed into the halves of one word.
layout(std430, binding = 3) buffer InkSums { uint ink_sums[]; };

// The buffer's length says whether it is packed. A shader variant would have to be compiled
// whenever the picture changed size.
bool is_packed() {
	ivec2 padded = (canvas.size + INK_TILE_MASK) & ~INK_TILE_MASK;
	return ink_sums.length() == padded.x * padded.y;
}

// The count that stands for one fully covered pixel.
float ink_unit() {
	return is_packed() ? 256.0 : 4096.0;
}

// Pixels are stored in tiles, so that a small shape touches few cache lines.
int ink_index(ivec2 pixel) {
	int columns = (canvas.size.x + INK_TILE_MASK) >> INK_TILE_BITS;
	int tile = (pixel.y >> INK_TILE_BITS) * columns + (pixel.x >> INK_TILE_BITS);
	ivec2 within = pixel & INK_TILE_MASK;
	return tile << (2 * INK_TILE_BITS) | within.y << INK_TILE_BITS | within.x;
}

// Returns a pixel's two sums, and sets them to zero.
vec2 ink_take(ivec2 pixel) {
	int index = ink_index(pixel);
	uvec2 sums;
	if (is_packed()) {
		uint word = ink_sums[index];
		sums = uvec2(word & 0xffffu, word >> 16);
		if (word != 0u) {
			ink_sums[index] = 0u;
		}
	} else {
		sums = uvec2(ink_sums[2 * index], ink_sums[2 * index + 1]);
		if (sums.x != 0u) {
			ink_sums[2 * index] = 0u;
			ink_sums[2 * index + 1] = 0u;
		}
	}
	return vec2(sums) / ink_unit();
}

// Adds to a pixel's sums. A pixel up to one canvas outside wraps round. `hue` is a palette
// position.
void ink_add(ivec2 pixel, float coverage, float hue) {
	// This rounding gives the same faintest mark whether or not the sums are packed.
	uint amount = uint(coverage * ink_unit() + (is_packed() ? 31.0 / 32.0 : 0.5));
	pixel += canvas.size * (ivec2(lessThan(pixel, ivec2(0))) -
		ivec2(greaterThanEqual(pixel, canvas.size)));
	if (amount != 0u && all(lessThan(uvec2(pixel), uvec2(canvas.size)))) {
		int index = ink_index(pixel);
		uint tinted = uint(float(amount) * hue + 0.5);
		if (is_packed()) {
			atomicAdd(ink_sums[index], amount + (tinted << 16));
		} else {
			atomicAdd(ink_sums[2 * index], amount);
			atomicAdd(ink_sums[2 * index + 1], tinted);
		}
	}
}

// Draws a speck smaller than a pixel. The four nearest pixels share it, so that it moves smoothly.
void ink_speck(vec2 at, float area, float hue) {
	vec2 corner = floor(at - 0.5);
	vec2 share = at - 0.5 - corner;
	for (int i = 0; i < 4; i++) {
		ivec2 offset = ivec2(i & 1, i >> 1);
		vec2 weight = mix(1.0 - share, share, vec2(offset));
		ink_add(ivec2(corner) + offset, area * weight.x * weight.y, hue);
	}
}
