// Takes one reading of a layer's health. Runs as one group.
// Reads the small picture, its cover, and the levels of the last reading. Writes the levels of this
// reading, and a report with a FOUND_ bit for each thing that is found in any texel.
#include "lib/items.glsl"
#include "render/constants.h"
#include "render/finite.glsl"

layout(binding = 0) uniform sampler2D small;
layout(binding = 1) uniform sampler2D cover;
layout(std430, binding = 0) buffer Levels { float levels[]; };
layout(std430, binding = 1) writeonly buffer Report { uint report; };
layout(location = 0) uniform float brightness;

// A level below this is empty. It is tiny, so that no exposure can make a subject count as gone.
const float EMPTY = 1e-7;
// A level has changed if it differs by this factor, which is more than a 16-bit float's rounding.
const float CHANGE = 1.004;
// Less light than this, which is 18 of 255 on an sRGB screen, passes for black.
const float VISIBLE = 0.006;

shared uint findings;

uint examine(ivec2 at, int index) {
	vec4 texel = texelFetch(small, at, 0);
	if (!finite(texel)) {
		levels[index] = 0.0;
		return FOUND_BROKEN;
	}
	float before = levels[index];
	levels[index] = texel.a;
	// A texel's light may all be in a few bright specks.
	vec4 share = texelFetch(cover, at, 0);
	bool lit = brightness * max(max(texel.r, texel.g), texel.b) > VISIBLE * share.x;
	bool subject = texel.a > EMPTY;
	return (subject ? FOUND_SUBJECT : 0u) | (lit ? FOUND_LIGHT : 0u) |
		(lit && subject ? FOUND_LIT_SUBJECT : 0u) |
		(texel.a > CHANGE * before + EMPTY ? FOUND_RISEN : 0u) |
		(before > CHANGE * texel.a + EMPTY ? FOUND_FALLEN : 0u);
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
