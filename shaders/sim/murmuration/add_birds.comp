// The second pass of a change in the number of birds. Reads the birds that were kept. Writes each
// bird that is added, beside a kept one of its own flock, and its entry in the scene's sample.
// Counts all the birds into the grid.
#include "gpu/grid.glsl"
#include "lib/items.glsl"
#include "sim/murmuration/murmuration.glsl"

layout(std430, binding = 0) buffer Agents { uvec4 agents[]; };

// Kept birds take turns as parents. A round of turns is a whole number of birds for each flock, so
// that parent and child are in the same flock.
uint parent_of(uint id) {
	uint turns = u.previous_agents - u.previous_agents % uint(p.flocks);
	return id % max(turns, 1u);
}

void add_bird(uint id) {
	uint parent = parent_of(id);
	uint state = hash(id, ~u.key);
	vec3 way = random_direction(state);
	float spacing_before = p.spacing * u.spacing_scale / spacing_change();
	float away = spacing_before * mix(ADDED_DISTANCE_MIN, ADDED_DISTANCE_MAX, random(state));
	vec3 position = uintBitsToFloat(agents[2u * parent + 1u].xyz) + away * way;
	Flight flight = unpack_flight(agents[2u * parent]);
	flight.wing_phase = random(state);

	agents[2u * id] = pack_flight(flight);
	agents[2u * id + 1u] = uvec4(floatBitsToUint(position), id);
	if (id < SAMPLED_BIRDS) {
		scene.samples[id] = SampledBird(vec4(position, 0), vec4(flight.velocity, flight.reach));
	}
}

void main() {
	uint index = item_index();
	if (index >= u.agents) {
		return;
	}
	if (index >= u.previous_agents) {
		add_bird(index);
	}
	uvec4 position_id = agents[2u * index + 1u];
	grid_count(next_cell(uintBitsToFloat(position_id.xyz), cell_size(0u), position_id.w));
}
