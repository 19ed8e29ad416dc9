// Reads a 3D texture, and writes it to a 3D image of the same size.
#include "lib/items.glsl"

layout(binding = 0) uniform sampler3D from;
layout(rgba16f, binding = 0) writeonly uniform image3D to;

void main() {
	ivec3 size = imageSize(to);
	int index = int(item_index());
	ivec3 texel = ivec3(index % size.x, index / size.x % size.y, index / (size.x * size.y));
	if (texel.z < size.z) {
		imageStore(to, texel, texelFetch(from, texel, 0));
	}
}
