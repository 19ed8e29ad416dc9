// Reads nothing. Writes zeros to the first `count` vectors of a buffer.
#include "lib/items.glsl"

layout(location = 0) uniform uint count;
layout(std430, binding = 0) writeonly buffer Vectors { uvec4 vectors[]; };

void main() {
	if (item_index() < count) {
		vectors[item_index()] = uvec4(0);
	}
}
