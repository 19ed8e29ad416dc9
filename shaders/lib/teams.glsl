// The indices of a pass that compute_teams has prepared. A team is the threads that share one item,
// and each of them draws some of the item's rows of pixels.
#include "lib/items.glsl"

// The number of threads in a team is 2 to this power.
layout(location = 0) uniform uint team_bits;

uint team_index() {
	return item_index() >> team_bits;
}

int team_size() {
	return 1 << team_bits;
}

int team_lane() {
	return int(gl_LocalInvocationIndex) & (team_size() - 1);
}
