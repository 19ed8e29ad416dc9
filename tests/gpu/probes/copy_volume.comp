// Reads a 3D texture. Writes its texels to a buffer, one slice after another.
#include "lib/pixels.glsl"

layout(binding = 0) uniform sampler3D source;
layout(std430, binding = 0) writeonly buffer Texels { vec4 texels[]; };

void main() {
	ivec3 size = textureSize(source, 0);
	ivec2 pixel = pixel_index();
	if (!outside(pixel, ivec2(size.x, size.y * size.z))) {
		ivec3 texel = ivec3(pixel.x, pixel.y % size.y, pixel.y / size.y);
		texels[pixel.y * size.x + pixel.x] = texelFetch(source, texel, 0);
	}
}
