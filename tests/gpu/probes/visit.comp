// Adds the index of each group's last item to that group's word.
#include "lib/items.glsl"

layout(std430, binding = 0) buffer Visits { uint visits[]; };

void main() {
	if (gl_LocalInvocationIndex == uint(GROUP_SIZE - 1)) {
		atomicAdd(visits[group_index()], item_index());
	}
}
