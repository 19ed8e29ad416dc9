// The first pass of a change in the number of birds. Reads the birds in grid order, and writes
// those that stay, in the order of their ids. Ids have nothing to do with place, so keeping the
// lowest thins every flock evenly. Also rewrites the scene's cell sizes and prey to suit.
#include "lib/items.glsl"
#include "sim/murmuration/murmuration.glsl"

layout(std430, binding = 0) restrict writeonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict readonly buffer Positions { uvec4 positions[]; };
layout(std430, binding = 2) restrict readonly buffer Flights { uvec4 flights[]; };

void main() {
	uint index = item_index();
	if (index == 0u) {
		for (int i = 0; i < scene.cell_sizes.length(); i++) {
			scene.cell_sizes[i] *= spacing_change();
		}
		for (int i = 0; i < FALCONS_MAX; i++) {
			scene.falcons[i].prey %= u.agents;
		}
	}
	if (index >= u.previous_agents) {
		return;
	}
	uint id = positions[index].w;
	if (id < u.agents) {
		agents[2u * id] = flights[index];
		agents[2u * id + 1u] = positions[index];
	}
}
