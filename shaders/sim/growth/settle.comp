// Reads the claims; drops each plan that has lost one; writes 1 for each split that goes ahead.
#include "lib/items.glsl"
#include "sim/growth/claims.glsl"
#include "sim/growth/mesh.glsl"

layout(std430, binding = 7) writeonly buffer Splices { uint splices[]; };

void main() {
	uint node = item_index();
	if (node >= s.capacity) {
		return;
	}
	uint plan = claims[node].plan;
	bool won = plan != 0u;
	if (won) {
		uvec4 d = diamond(node, plan & PLAN_SLOT);
		for (int i = 0; i < 4; i++) {
			won = won && (d[i] == NONE || claims[d[i]].best == claim_of(node, plan));
		}
		if (!won) {
			claims[node].plan = 0u;
		}
	}
	splices[node] = won && (plan & PLAN_SPLIT) != 0u ? 1u : 0u;
}
