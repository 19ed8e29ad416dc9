// Changes the number of agents. Reads the old agents, and writes the new ones in the same order.
//
// The old slots are divided evenly among the new slots. A new slot that gets any old slots keeps
// the agent from one of them, chosen at random. A new slot that gets none takes a copy of the next
// old agent, placed a short way from it.
#include "lib/items.glsl"
#include "lib/random.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec2 agents[]; };
layout(std430, binding = 4) restrict writeonly buffer Resampled { uvec2 resampled[]; };

layout(location = 0) uniform uint old_count;
// The number of old slots for each new slot: its whole part, and its fraction out of 2^32.
layout(location = 1) uniform uvec2 ratio;

uint first_old_slot(uint new_slot) {
	uint high;
	uint low;
	umulExtended(new_slot, ratio.y, high, low);
	return new_slot * ratio.x + high;
}

// Agents travel along the pattern's lines, so a copy that is moved along its heading stays on them.
uvec2 displaced_copy(uvec2 agent, uint state) {
	float spacing = sqrt(u.world.x * u.world.y / float(old_count));
	float along = SLIME_COPY_ALONG * (2.0 * random(state) - 1.0);
	float across = SLIME_COPY_ACROSS * (2.0 * random(state) - 1.0);
	vec2 offset = rotate(vec2(along, across), direction(heading_of(agent))) * spacing * u.per_px;
	if (p.edges != EDGES_WRAP && !within_edges(place_of(agent) + offset)) {
		offset = -offset;
	}
	return agent + place_bits(offset);
}

void main() {
	uint slot = item_index();
	if (slot >= u.agents) {
		return;
	}
	uint first = first_old_slot(slot);
	uint choices = first_old_slot(slot + 1u) - first;
	uint state = hash(slot, u.key);
	uvec2 agent = agents[min(first + uint(fraction(state) * float(choices)), old_count - 1u)];
	resampled[slot] = choices > 0u ? agent : displaced_copy(agent, state);
}
