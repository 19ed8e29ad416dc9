// Keeps down the mean number of agents that a search of the neighbour grid looks at, however far
// agents see and however they crowd. Once that number passes a budget, the grid shows only a share
// of the agents, drawn by lot in each step. The others are sorted into cells after the last, which
// no search reaches. See gpu/grid.h.
//
// A step's first pass searches the last grid, and calls thinning_tally and thinning_cell. The pass
// that places the agents calls thinning_cell again, and one of its threads thinning_adapt.
#include "gpu/grid.glsl"

// The agents with the lowest ids stand for the rest.
const uint THINNING_SCOUTS = 256u;
// Hidden agents keep roughly to their order, in one cell for this many of the grid's.
const uint THINNING_MERGE = 16u;
const float THINNING_SHARE_MIN = 1e-6;

// The state is in the last words of the counts, since a Mali has no storage block to spare: the
// shares for even and for odd steps, the share of the last grid, and the scouts' tally.
const uint THINNING_SEARCHED = 2u;
const uint THINNING_TALLY = 3u;

uint thinning_word(uint word) {
	return uint(grid_counts.length()) - 4u + word;
}

// The words start as 0, with every agent shown.
float thinning_stored(uint word) {
	uint bits = grid_counts[thinning_word(word)];
	return bits == 0u ? 1.0 : uintBitsToFloat(bits);
}

// The share of the agents that the grid being searched shows.
float thinning_share() {
	return thinning_stored(THINNING_SEARCHED);
}

void thinning_tally(uint id, uint looked_at) {
	if (id < THINNING_SCOUTS) {
		atomicAdd(grid_counts[thinning_word(THINNING_TALLY)], looked_at);
	}
}

// How many agents a search of this step has looked at, on average.
float thinning_mean(uint agents) {
	return float(grid_counts[thinning_word(THINNING_TALLY)]) / float(min(agents, THINNING_SCOUTS));
}

// What the CPU says of a step. `share_max` lets a knob that widens the search take effect without
// one dear step first.
struct Thinning {
	uint parity;
	uint key;
	float share_max;
	float budget;
};

float thinning_next_share(Thinning thinning) {
	return min(thinning_stored(thinning.parity), thinning.share_max);
}

// Where to count and place an agent that is in `cell`, of `cells`.
uint thinning_cell(Thinning thinning, uint id, uint cell, uint cells) {
	float share = thinning_next_share(thinning);
	if (share < 1.0 && fraction(hash(id, thinning.key)) >= share) {
		return cells + cell / THINNING_MERGE;
	}
	return cell;
}

// Sets the share for the next step from this one's tally. It at most doubles.
void thinning_adapt(Thinning thinning, uint agents) {
	float share = thinning_share() * thinning.budget /
		max(thinning_mean(agents), 0.5 * thinning.budget);
	grid_counts[thinning_word(1u - thinning.parity)] =
		floatBitsToUint(clamp(share, THINNING_SHARE_MIN, 1.0));
	grid_counts[thinning_word(THINNING_SEARCHED)] = floatBitsToUint(thinning_next_share(thinning));
	grid_counts[thinning_word(THINNING_TALLY)] = 0u;
}
