// A node may plan to split or flip one of its edges. It claims the four nodes that this would
// rewire, and goes ahead only if no better claim has any of them.

struct Claim {
	// The best on this node: a priority, above the index of the node that made it.
	uint best;
	// What this node plans: 0, or a kind plus a slot of its ring, above that priority.
	uint plan;
};

layout(std430, binding = 5) buffer Claims { Claim claims[]; };

const uint INDEX_BITS = 22u;
const uint PLAN_SPLIT = 16u;
const uint PLAN_FLIP = 32u;
const uint PLAN_SLOT = 15u;

uint claim_of(uint node, uint plan) {
	return (plan >> INDEX_BITS << INDEX_BITS) | node;
}
