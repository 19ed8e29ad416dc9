// The buffers of the prefix sum: see src/gpu/scan.h. Each group handles one block of SCAN_BLOCK
// counts, which is two vectors for each invocation.
#include "lib/items.glsl"

layout(std430, binding = 0) readonly buffer Counts { uvec4 counts[]; };
layout(std430, binding = 1) writeonly buffer Starts { uvec4 starts[]; };
layout(std430, binding = 2) buffer Totals { uint totals[]; };

uint sum(uvec4 v) {
	return v.x + v.y + v.z + v.w;
}
