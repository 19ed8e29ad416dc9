// Blurs a small picture into a glow. Reads the small picture; writes it blurred along `axis`.
// A fine glow takes two runs, one for each axis. A coarse glow takes one run with a zero `axis`,
// which blurs along both axes at once and spreads the light as far.
#include "lib/pixels.glsl"

layout(binding = 0) uniform sampler2D source;
layout(rgba16f, binding = 0) writeonly uniform image2D blurred;
layout(location = 0) uniform vec2 axis;

// Bilinear reads on each side, two texels apart.
const int TAPS = 5;
const float SIGMA = 3.6;

// The offset and the weight of each read, for a standard deviation of 1.76 texels.
const vec2 COARSE_TAPS[5] = vec2[](vec2(-3.265, 0.0798), vec2(-1.392, 0.3108), vec2(0.0, 0.2188),
	vec2(1.392, 0.3108), vec2(3.265, 0.0798));

vec4 along_both(vec2 centre, ivec2 size) {
	vec4 sum = vec4(0);
	for (int y = 0; y < 5; y++) {
		for (int x = 0; x < 5; x++) {
			vec2 at = (centre + vec2(COARSE_TAPS[x].x, COARSE_TAPS[y].x)) / vec2(size);
			sum += COARSE_TAPS[x].y * COARSE_TAPS[y].y * textureLod(source, at, 0.0);
		}
	}
	return sum;
}

vec4 along_axis(vec2 centre, ivec2 size) {
	vec4 sum = 0.5 * textureLod(source, centre / vec2(size), 0.0);
	float total = 0.5;
	for (int i = 0; i < TAPS; i++) {
		float reach = 1.45 + 2.0 * float(i);
		float weight = exp(-0.5 * square(reach / SIGMA));
		sum += weight * textureLod(source, (centre + axis * reach) / vec2(size), 0.0);
		sum += weight * textureLod(source, (centre - axis * reach) / vec2(size), 0.0);
		total += 2.0 * weight;
	}
	return sum / total;
}

void main() {
	ivec2 size = imageSize(blurred);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec2 centre = vec2(pixel_index()) + 0.5;
	imageStore(blurred, pixel_index(),
		axis == vec2(0) ? along_both(centre, size) : along_axis(centre, size));
}
