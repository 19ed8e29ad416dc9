// Lines and lights, summed for each pixel: coverage, coverage times level, and glow.
// A small picture packs them in one word: coverage in the low bits, and above it all the light.
#include "sim/growth/view.glsl"

layout(std430, binding = 7) buffer Ink { uint ink[]; };

// The counts that stand for one fully covered pixel.
const float INK_UNIT = 1024.0;
const float PACKED_UNIT = 256.0;
const int COVERAGE_BITS = 15;
// The level that a glow of 1 adds.
const float GLOW_LEVEL = 2.5;

bool is_packed() {
	return ink.length() < 3 * canvas.size.x * canvas.size.y;
}

void ink_add(int pixel, vec3 amounts) {
	if (is_packed()) {
		uvec2 counts = uvec2(vec2(amounts.x, amounts.y + GLOW_LEVEL * amounts.z) * PACKED_UNIT + 0.5);
		if (counts != uvec2(0)) {
			atomicAdd(ink[pixel], counts.x + (counts.y << COVERAGE_BITS));
		}
		return;
	}
	uvec3 counts = uvec3(amounts * INK_UNIT + 0.5);
	if (counts.x != 0u) {
		atomicAdd(ink[3 * pixel], counts.x);
		atomicAdd(ink[3 * pixel + 1], counts.y);
	}
	if (counts.z != 0u) {
		atomicAdd(ink[3 * pixel + 2], counts.z);
	}
}

// A pixel's amounts, which it wipes.
vec3 ink_take(int pixel) {
	if (is_packed()) {
		uint word = ink[pixel];
		if (word == 0u) {
			return vec3(0);
		}
		ink[pixel] = 0u;
		vec2 sums = vec2(bitfieldExtract(word, 0, COVERAGE_BITS), word >> COVERAGE_BITS) / PACKED_UNIT;
		// Light beyond that of well-lit bark is taken for glow.
		float level = min(sums.y, sums.x * (on_paper() ? 5.0 : 1.8));
		return vec3(sums.x, level, (sums.y - level) / GLOW_LEVEL);
	}
	vec3 amounts = vec3(ink[3 * pixel], ink[3 * pixel + 1], ink[3 * pixel + 2]) / INK_UNIT;
	if (amounts.x + amounts.z > 0.0) {
		ink[3 * pixel] = 0u;
		ink[3 * pixel + 1] = 0u;
		ink[3 * pixel + 2] = 0u;
	}
	return amounts;
}
