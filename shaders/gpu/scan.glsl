// The buffers of the prefix sum. A group handles one block: two vectors an invocation.
#include "lib/items.glsl"

layout(std430, binding = 0) readonly buffer Counts { uvec4 counts[]; };
layout(std430, binding = 1) writeonly buffer Starts { uvec4 starts[]; };
layout(std430, binding = 2) buffer Totals { uint totals[]; };

// With no more blocks than this, the first pass is left out.
const uint FEW_BLOCKS = 12u;

uint sum(uvec4 v) {
	return v.x + v.y + v.z + v.w;
}
