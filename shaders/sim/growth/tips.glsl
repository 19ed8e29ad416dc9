// How a tip's vigour sets its girth and the length that it grows before it forks.
#include "sim/growth/growth.glsl"

// A branch with this share of the tips reaches this power of it as far as the whole crown.
const float LENGTH_POWER = 0.33;

float girth_of(uint vigour) {
	return max(p.girth * pow(float(vigour) / float(s.tips), p.taper), 0.08 * s.edge);
}

float reach_of(uint vigour) {
	return p.reach * pow(float(vigour) / float(s.tips), LENGTH_POWER);
}

// Draws lots for the next fork.
void plan_fork(inout Tip tip, inout uint state) {
	float share = 0.5 - 0.45 * p.dominance * sqrt(random(state));
	tip.share = tip.vigour < 2u ? 0u : max(uint(share * float(tip.vigour) + 0.5), 1u);
	tip.share = min(tip.share, tip.vigour / 2u);
	float beyond = tip.vigour < 2u ? 0.55 * reach_of(1u) : reach_of(tip.vigour - tip.share);
	tip.left = (reach_of(tip.vigour) - beyond) * (0.6 + 0.8 * random(state));
	// Sooner, and the fork would open in skin that the last one is still shaping.
	tip.left = max(tip.left, 1.2 * s.edge + 1.6 * tip.radius);
}
