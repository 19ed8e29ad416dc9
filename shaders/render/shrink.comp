// The first pass of the glow. Reads a canvas or a composite. Writes its average over each texel of
// a small picture, and the cover: the share of that texel over which its light is spread.
#include "lib/pixels.glsl"

layout(binding = 0) uniform sampler2D source;
layout(rgba16f, binding = 0) writeonly uniform image2D small;
layout(rgba16f, binding = 1) writeonly uniform image2D cover;
// Bilinear reads along each side of a texel.
layout(location = 0) uniform int taps;

void main() {
	ivec2 size = imageSize(small);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec4 sum = vec4(0);
	float squares = 0.0;
	for (int y = 0; y < taps; y++) {
		for (int x = 0; x < taps; x++) {
			vec2 at = vec2(pixel_index()) + (vec2(x, y) + 0.5) / float(taps);
			vec4 texel = textureLod(source, at / vec2(size), 0.0);
			sum += vec4(texel.rgb, texel.a / (1.0 + texel.a));
			squares += square(dot(texel.rgb, vec3(1)));
		}
	}
	float count = float(taps * taps);
	imageStore(small, pixel_index(), sum / count);
	float share = (square(dot(sum.rgb, vec3(1))) + 1e-6) / (count * squares + 1e-6);
	imageStore(cover, pixel_index(), vec4(share));
}
