// The prefix sum's second pass. Reads the counts and the totals of the blocks. Writes the starts.
#include "gpu/scan.glsl"

// A group is summed as ROW rows of ROW invocations. That takes two barriers, and a tree takes
// eight.
const uint ROW = 16u;

// Each invocation's sum of its own counts, and its part of the sum of the earlier blocks.
shared uvec2 sums[GROUP_SIZE];
shared uvec2 row_sums[ROW];

uvec4 starts_from(uint base, uvec4 v) {
	return base + uvec4(0u, v.x, v.x + v.y, v.x + v.y + v.z);
}

void main() {
	uint lane = gl_LocalInvocationIndex;
	uvec4 first = counts[2u * item_index()];
	uvec4 second = counts[2u * item_index() + 1u];
	uint earlier = 0u;
	if (gl_NumWorkGroups.x <= SCAN_FEW_BLOCKS) {
		for (uint item = lane; item < item_index(); item += uint(GROUP_SIZE)) {
			earlier += sum(counts[2u * item] + counts[2u * item + 1u]);
		}
	} else {
		for (uint block = lane; block < group_index(); block += uint(GROUP_SIZE)) {
			earlier += totals[block];
		}
	}
	sums[lane] = uvec2(sum(first + second), earlier);
	barrier();

	if (lane < ROW) {
		uvec2 running = uvec2(0);
		for (uint i = lane * ROW; i < (lane + 1u) * ROW; i++) {
			uvec2 value = sums[i];
			sums[i] = running;
			running += value;
		}
		row_sums[lane] = running;
	}
	barrier();

	uint base = sums[lane].x;
	for (uint row = 0u; row < ROW; row++) {
		base += row_sums[row].y + (row < lane / ROW ? row_sums[row].x : 0u);
	}
	starts[2u * item_index()] = starts_from(base, first);
	starts[2u * item_index() + 1u] = starts_from(base + sum(first), second);
}
