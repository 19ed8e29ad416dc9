// The sheet that 2D crowds draw on: see sim/ink.h. Positions are in canvas pixels.
#include "lib/canvas.glsl"

// For each pixel: coverage, and coverage times hue. They may be the halves of one word.
layout(std430, binding = 3) buffer InkSums { uint sheet[]; };

// Not a variant, which would have to be compiled when the picture changes size.
bool is_packed() {
	return sheet.length() == ((canvas.size.x + 3) & ~3) * ((canvas.size.y + 3) & ~3);
}

// The count that stands for one fully covered pixel.
float ink_unit() {
	return is_packed() ? 256.0 : 4096.0;
}

// Pixels are in tiles of 4 by 4, so that a small shape touches few cache lines.
int sheet_index(ivec2 pixel) {
	int tile = (pixel.y >> 2) * ((canvas.size.x + 3) >> 2) + (pixel.x >> 2);
	return tile << 4 | (pixel.y & 3) << 2 | (pixel.x & 3);
}

// A pixel's two sums, which it wipes.
vec2 ink_take(ivec2 pixel) {
	int index = sheet_index(pixel);
	uvec2 sums;
	if (is_packed()) {
		uint word = sheet[index];
		sums = uvec2(word & 0xffffu, word >> 16);
		if (word != 0u) {
			sheet[index] = 0u;
		}
	} else {
		sums = uvec2(sheet[2 * index], sheet[2 * index + 1]);
		if (sums.x != 0u) {
			sheet[2 * index] = 0u;
			sheet[2 * index + 1] = 0u;
		}
	}
	return vec2(sums) / ink_unit();
}

// Pixels wrap round the canvas, from up to one canvas away. `hue` is a place in the palette.
void ink_add(ivec2 pixel, float coverage, float hue) {
	// Either way, the faintest mark that counts is the same.
	uint amount = uint(coverage * ink_unit() + (is_packed() ? 31.0 / 32.0 : 0.5));
	pixel += canvas.size * (ivec2(lessThan(pixel, ivec2(0))) -
		ivec2(greaterThanEqual(pixel, canvas.size)));
	if (amount != 0u && all(lessThan(uvec2(pixel), uvec2(canvas.size)))) {
		int index = sheet_index(pixel);
		uint tinted = uint(float(amount) * hue + 0.5);
		if (is_packed()) {
			atomicAdd(sheet[index], amount + (tinted << 16));
		} else {
			atomicAdd(sheet[2 * index], amount);
			atomicAdd(sheet[2 * index + 1], tinted);
		}
	}
}

// A speck smaller than a pixel, shared among the four nearest so that it glides.
void ink_speck(vec2 at, float area, float hue) {
	vec2 corner = floor(at - 0.5);
	vec2 share = at - 0.5 - corner;
	for (int i = 0; i < 4; i++) {
		ivec2 offset = ivec2(i & 1, i >> 1);
		vec2 weight = mix(1.0 - share, share, vec2(offset));
		ink_add(ivec2(corner) + offset, area * weight.x * weight.y, hue);
	}
}
