// For passes run by compute_teams, in which several threads may share each item's rows of pixels.
#include "lib/items.glsl"

// A team has 2 to this power of threads.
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
