// Writes the first agents. Reads the food, where they are born on it.
#include "lib/items.glsl"
#include "sim/slime/spawn.glsl"

layout(std430, binding = 0) writeonly buffer Agents { uvec2 agents[]; };

void main() {
	uint index = item_index();
	if (index < u.agents) {
		// 37 is odd, so every name is used, and even a handful of agents has every species.
		agents[index] = spawn(hash(index, u.key), index * 37u & NAME_BITS);
	}
}
