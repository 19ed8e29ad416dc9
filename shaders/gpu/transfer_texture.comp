// Reads a texture, and writes it to an image of any size, stretched to fit.
#include "lib/pixels.glsl"

layout(binding = 0) uniform sampler2D from;
layout(NARROW_FORMAT, binding = 0) writeonly uniform image2D to;

void main() {
	ivec2 pixel = pixel_index();
	ivec2 size = imageSize(to);
	if (outside(pixel, size)) {
		return;
	}
	// A filter's weights are rounded, so it would blur a copy of the same size a little.
	vec4 value = size == textureSize(from, 0)
		? texelFetch(from, pixel, 0)
		: textureLod(from, (vec2(pixel) + 0.5) / vec2(size), 0.0);
	imageStore(to, pixel, value);
}
