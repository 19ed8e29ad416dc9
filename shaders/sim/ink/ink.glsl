// The sheet that 2D crowds draw on: see sim/ink.h. Positions are in canvas pixels.
#include "lib/canvas.glsl"

// For each pixel: coverage, and coverage times hue.
layout(std430, binding = 3) buffer Sheet { uint sheet[]; };

// The count that stands for one fully covered pixel.
const float INK_UNIT = 4096.0;

// Pixels wrap round the canvas, from up to one canvas away. `hue` is a place in the palette.
void ink_add(ivec2 pixel, float coverage, float hue) {
	uint amount = uint(coverage * INK_UNIT + 0.5);
	pixel += canvas.size * (ivec2(lessThan(pixel, ivec2(0))) -
		ivec2(greaterThanEqual(pixel, canvas.size)));
	if (amount != 0u && all(lessThan(uvec2(pixel), uvec2(canvas.size)))) {
		int index = 2 * (pixel.y * canvas.size.x + pixel.x);
		atomicAdd(sheet[index], amount);
		atomicAdd(sheet[index + 1], uint(float(amount) * hue + 0.5));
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
