// Reads the small picture, its cover, and its levels at the last reading, which it replaces.
// Writes a bit for each thing that is found in any texel. Runs as one group.
#include "lib/items.glsl"
#include "render/finite.glsl"

layout(binding = 0) uniform sampler2D small;
layout(binding = 1) uniform sampler2D cover;
layout(std430, binding = 0) buffer Levels { float levels[]; };
layout(std430, binding = 1) writeonly buffer Report { uint report; };
layout(location = 0) uniform float brightness;

// Next to nothing, so that no exposure can make a subject count as gone.
const float EMPTY = 1e-7;
// More than the rounding of a 16-bit float.
const float CHANGE = 1.004;
// Less light than this, which is 18 of 255 on an sRGB screen, passes for black.
const float VISIBLE = 0.006;

// As in render/health.c.
const uint BROKEN = 1u, SUBJECT = 2u, RISEN = 4u, FALLEN = 8u, LIGHT = 16u, LIT_SUBJECT = 32u;

shared uint findings;

uint examine(ivec2 at, int index) {
	vec4 texel = texelFetch(small, at, 0);
	if (!finite(texel)) {
		levels[index] = 0.0;
		return BROKEN;
	}
	float before = levels[index];
	levels[index] = texel.a;
	// A texel's light may all be in a few bright specks.
	vec4 share = texelFetch(cover, at, 0);
	bool lit = brightness * max(max(texel.r, texel.g), texel.b) > VISIBLE * share.x;
	bool subject = texel.a > EMPTY;
	return (subject ? SUBJECT : 0u) | (lit ? LIGHT : 0u) | (lit && subject ? LIT_SUBJECT : 0u) |
		(texel.a > CHANGE * before + EMPTY ? RISEN : 0u) |
		(before > CHANGE * texel.a + EMPTY ? FALLEN : 0u);
}

void main() {
	int lane = int(gl_LocalInvocationIndex);
	if (lane == 0) {
		findings = 0u;
	}
	barrier();
	ivec2 size = textureSize(small, 0);
	uint found = 0u;
	for (int y = lane / 16; y < size.y; y += GROUP_SIZE / 16) {
		for (int x = lane % 16; x < size.x; x += 16) {
			found |= examine(ivec2(x, y), y * size.x + x);
		}
	}
	atomicOr(findings, found);
	barrier();
	if (lane == 0) {
		report = findings;
	}
}
