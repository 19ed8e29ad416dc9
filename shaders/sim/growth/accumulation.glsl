// The accumulation buffer, in which lines and lights are summed for each pixel: coverage, coverage
// times level, and glow. A small picture packs them into one word, with coverage in the low bits
// and all the light above it.
#include "sim/growth/view.glsl"

layout(std430, binding = 7) buffer Accumulation { uint sums[]; };

// The counts that stand for one fully covered pixel.
const float PLAIN_UNIT = 1024.0;
const float PACKED_UNIT = 256.0;
const int COVERAGE_BITS = 15;

bool is_packed() {
	return sums.length() < 3 * canvas.size.x * canvas.size.y;
}

void accumulate(int pixel, vec3 amounts) {
	if (is_packed()) {
		float light = amounts.y + GLOW_LEVEL * amounts.z;
		uvec2 counts = uvec2(vec2(amounts.x, light) * PACKED_UNIT + 0.5);
		if (counts != uvec2(0)) {
			atomicAdd(sums[pixel], counts.x + (counts.y << COVERAGE_BITS));
		}
		return;
	}
	uvec3 counts = uvec3(amounts * PLAIN_UNIT + 0.5);
	if (counts.x != 0u) {
		atomicAdd(sums[3 * pixel], counts.x);
		atomicAdd(sums[3 * pixel + 1], counts.y);
	}
	if (counts.z != 0u) {
		atomicAdd(sums[3 * pixel + 2], counts.z);
	}
}

// Returns a pixel's amounts, and clears them.
vec3 take_accumulated(int pixel) {
	if (is_packed()) {
		uint word = sums[pixel];
		if (word == 0u) {
			return vec3(0);
		}
		sums[pixel] = 0u;
		vec2 parts =
			vec2(bitfieldExtract(word, 0, COVERAGE_BITS), word >> COVERAGE_BITS) / PACKED_UNIT;
		// Light beyond that of well-lit bark is taken for glow.
		float level = min(parts.y, parts.x * (is_background_light() ? 5.0 : 1.8));
		return vec3(parts.x, level, (parts.y - level) / GLOW_LEVEL);
	}
	vec3 amounts = vec3(sums[3 * pixel], sums[3 * pixel + 1], sums[3 * pixel + 2]) / PLAIN_UNIT;
	if (amounts.x + amounts.z > 0.0) {
		sums[3 * pixel] = 0u;
		sums[3 * pixel + 1] = 0u;
		sums[3 * pixel + 2] = 0u;
	}
	return amounts;
}
