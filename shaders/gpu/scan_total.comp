// The prefix sum's first pass. Reads the counts. Writes the total of each block.
#include "gpu/scan.glsl"

shared uint total;

void main() {
	if (gl_LocalInvocationIndex == 0u) {
		total = 0u;
	}
	barrier();
	uint own = sum(counts[2u * item_index()] + counts[2u * item_index() + 1u]);
	if (own != 0u) {
		atomicAdd(total, own);
	}
	barrier();
	if (gl_LocalInvocationIndex == 0u) {
		totals[group_index()] = total;
	}
}
