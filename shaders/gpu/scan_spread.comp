// Prefix sum, second pass. Reads the counts and the totals of earlier blocks; writes the starts.
#include "gpu/scan.glsl"

// Invocations are summed in TEAM teams of TEAM, which takes two barriers where a tree takes eight.
const uint TEAM = 16u;

// For each invocation: its own counts, and its share of the earlier blocks' totals.
shared uvec2 sums[GROUP_SIZE];
shared uvec2 team_sums[TEAM];

uvec4 starts_from(uint base, uvec4 v) {
	return base + uvec4(0u, v.x, v.x + v.y, v.x + v.y + v.z);
}

void main() {
	uint lane = gl_LocalInvocationIndex;
	uvec4 first = counts[2u * item_index()];
	uvec4 second = counts[2u * item_index() + 1u];
	uint earlier = 0u;
	if (gl_NumWorkGroups.x <= FEW_BLOCKS) {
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

	if (lane < TEAM) {
		uvec2 running = uvec2(0);
		for (uint i = lane * TEAM; i < (lane + 1u) * TEAM; i++) {
			uvec2 value = sums[i];
			sums[i] = running;
			running += value;
		}
		team_sums[lane] = running;
	}
	barrier();

	uint base = sums[lane].x;
	for (uint team = 0u; team < TEAM; team++) {
		base += team_sums[team].y + (team < lane / TEAM ? team_sums[team].x : 0u);
	}
	starts[2u * item_index()] = starts_from(base, first);
	starts[2u * item_index() + 1u] = starts_from(base + sum(first), second);
}
