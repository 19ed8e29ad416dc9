// Reads a texture. Writes its texels to a buffer.
#include "lib/pixels.glsl"

layout(binding = 0) uniform sampler2D source;
layout(std430, binding = 0) writeonly buffer Texels { vec4 texels[]; };

void main() {
	ivec2 size = textureSize(source, 0);
	ivec2 pixel = pixel_index();
	if (!outside(pixel, size)) {
		texels[pixel.y * size.x + pixel.x] = texelFetch(source, pixel, 0);
	}
}
