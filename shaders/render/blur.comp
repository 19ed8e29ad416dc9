// Glow, second and third pass. Reads the small picture; writes it blurred along one axis.
#include "lib/pixels.glsl"

layout(binding = 0) uniform sampler2D source;
layout(rgba16f, binding = 0) writeonly uniform image2D blurred;
layout(location = 0) uniform vec2 axis;

// Bilinear reads on each side, two texels apart.
const int TAPS = 5;
const float SIGMA = 3.6;

void main() {
	ivec2 size = imageSize(blurred);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec2 centre = vec2(pixel_index()) + 0.5;
	vec4 sum = 0.5 * textureLod(source, centre / vec2(size), 0.0);
	float total = 0.5;
	for (int i = 0; i < TAPS; i++) {
		float reach = 1.45 + 2.0 * float(i);
		float weight = exp(-0.5 * square(reach / SIGMA));
		sum += weight * textureLod(source, (centre + axis * reach) / vec2(size), 0.0);
		sum += weight * textureLod(source, (centre - axis * reach) / vec2(size), 0.0);
		total += 2.0 * weight;
	}
	imageStore(blurred, pixel_index(), sum / total);
}
