// Reads the small picture, and its levels at the last reading, which it replaces. Writes how many
// texels are broken, hold any subject, and have risen and fallen. Runs as one group.
#include "lib/items.glsl"
#include "render/finite.glsl"

layout(binding = 0) uniform sampler2D small;
layout(std430, binding = 0) buffer Levels { float levels[]; };
layout(std430, binding = 1) writeonly buffer Report { uvec4 report; };

// Next to nothing, so that no exposure can make a subject count as gone.
const float EMPTY = 1e-7;
// More than the rounding of a 16-bit float.
const float CHANGE = 1.004;

shared uvec4 counts[GROUP_SIZE];

void main() {
	int lane = int(gl_LocalInvocationIndex);
	ivec2 size = textureSize(small, 0);
	uvec4 count = uvec4(0);
	for (int y = lane / 16; y < size.y; y += GROUP_SIZE / 16) {
		for (int x = lane % 16; x < size.x; x += 16) {
			vec4 texel = texelFetch(small, ivec2(x, y), 0);
			bool broken = !finite(texel);
			float level = broken ? 0.0 : texel.a;
			float before = levels[y * size.x + x];
			levels[y * size.x + x] = level;
			count += uvec4(broken, level > EMPTY, level > CHANGE * before + EMPTY,
				before > CHANGE * level + EMPTY);
		}
	}
	counts[lane] = count;
	barrier();
	if (lane == 0) {
		for (int i = 1; i < GROUP_SIZE; i++) {
			count += counts[i];
		}
		report = count;
	}
}
