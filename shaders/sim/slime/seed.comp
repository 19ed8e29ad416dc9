// Writes the first agents. Reads the food, if they are to spawn on it.
#include "lib/items.glsl"
#include "sim/slime/spawn.glsl"

layout(std430, binding = 0) writeonly buffer Agents { uvec2 agents[]; };

void main() {
	uint index = item_index();
	if (index < u.agents) {
		agents[index] = spawn(hash(index, u.key), label_of_slot(index));
	}
}
