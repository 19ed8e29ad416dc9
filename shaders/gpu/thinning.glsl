// Limits the mean number of agents that a search of the neighbour grid looks at, however far agents
// see and however they crowd. Once that number passes a budget, the grid shows only a share of the
// agents, chosen at random in each step. The others are sorted into extra cells after the last one,
// which no search reaches. See src/gpu/grid.h, and gpu/constants.h for where the state is kept.
//
// A step's first pass searches the last grid, and calls thinning_tally and thinning_cell. The pass
// that places the agents calls thinning_cell again, and one of its threads calls thinning_adapt.
#include "gpu/grid.glsl"

const float THINNING_SHARE_MIN = 1e-6;

// Returns the index in the counts of one word of the state.
uint thinning_word(uint word) {
	return uint(grid_counts.length()) - THINNING_WORDS + word;
}

// Returns the share in one word. The words start as 0, which means that every agent is shown.
float thinning_stored(uint word) {
	uint bits = grid_counts[thinning_word(word)];
	return bits == 0u ? 1.0 : uintBitsToFloat(bits);
}

// The share of the agents that the grid being searched shows.
float thinning_share() {
	return thinning_stored(THINNING_SEARCHED);
}

void thinning_tally(uint id, uint looked_at) {
	if (id < THINNING_SAMPLED_AGENTS) {
		atomicAdd(grid_counts[thinning_word(THINNING_TALLY)], looked_at);
	}
}

// How many agents a search of this step has looked at, on average.
float thinning_mean(uint agents) {
	return float(grid_counts[thinning_word(THINNING_TALLY)]) /
		float(min(agents, THINNING_SAMPLED_AGENTS));
}

// This mirrors struct grid_thinning. With `share_max`, the CPU can lower the share at once when a
// knob widens the search, so that there is no slow step first.
struct Thinning {
	uint parity;
	uint key;
	float share_max;
	float budget;
};

float thinning_next_share(Thinning thinning) {
	return min(thinning_stored(thinning.parity), thinning.share_max);
}

// Returns the cell in which to count and place an agent that is in `cell`, of `cells` in all.
uint thinning_cell(Thinning thinning, uint id, uint cell, uint cells) {
	float share = thinning_next_share(thinning);
	if (share < 1.0 && fraction(hash(id, thinning.key)) >= share) {
		return cells + cell / THINNING_MERGE;
	}
	return cell;
}

// Sets the share for the next step from this step's tally. The share can at most double.
void thinning_adapt(Thinning thinning, uint agents) {
	float share = thinning_share() * thinning.budget /
		max(thinning_mean(agents), 0.5 * thinning.budget);
	grid_counts[thinning_word(1u - thinning.parity)] =
		floatBitsToUint(clamp(share, THINNING_SHARE_MIN, 1.0));
	grid_counts[thinning_word(THINNING_SEARCHED)] = floatBitsToUint(thinning_next_share(thinning));
	grid_counts[thinning_word(THINNING_TALLY)] = 0u;
}
