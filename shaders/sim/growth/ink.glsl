// Lines and lights, summed for each pixel: glow, coverage, and coverage times level.
// The last two may share a word, of which coverage has the low bits.
#include "lib/canvas.glsl"

layout(std430, binding = 7) buffer Ink { uint ink[]; };

const int COVERAGE_BITS = 15;

bool is_packed() {
	return ink.length() < 3 * canvas.size.x * canvas.size.y;
}

// The counts that stand for one fully covered pixel.
vec3 ink_units() {
	return vec3(vec2(is_packed() ? 256 : 1024), 1024);
}

// `amounts` are coverage, coverage times level, and glow.
void ink_add(int pixel, vec3 amounts) {
	int index = pixel * (is_packed() ? 2 : 3);
	uvec3 counts = uvec3(amounts * ink_units() + 0.5);
	if (counts.z != 0u) {
		atomicAdd(ink[index], counts.z);
	}
	if (counts.x != 0u && is_packed()) {
		atomicAdd(ink[index + 1], counts.x + (counts.y << COVERAGE_BITS));
	} else if (counts.x != 0u) {
		atomicAdd(ink[index + 1], counts.x);
		atomicAdd(ink[index + 2], counts.y);
	}
}

// A pixel's amounts, which it wipes.
vec3 ink_take(int pixel) {
	int index = pixel * (is_packed() ? 2 : 3);
	int last = index + (is_packed() ? 1 : 2);
	uvec3 counts = uvec3(ink[index + 1], ink[last], ink[index]);
	if (counts != uvec3(0)) {
		ink[index] = 0u;
		ink[index + 1] = 0u;
		ink[last] = 0u;
	}
	if (is_packed()) {
		counts.xy = uvec2(bitfieldExtract(counts.x, 0, COVERAGE_BITS), counts.x >> COVERAGE_BITS);
	}
	return vec3(counts) / ink_units();
}
