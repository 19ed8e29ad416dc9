// Runs after the number of boids or the length of a tick has changed. Reads the old boids in the
// order of their ids, and the obstacles. Writes the boids, and counts them into the next grid.
//
// A boid with an old id keeps its place and its velocity. A boid with a new id is a copy of an old
// one of the same species, placed within that one's sight.
#include "gpu/grid.glsl"
#include "lib/items.glsl"
#include "sim/boids/obstacles.glsl"

layout(std430, binding = 0) restrict writeonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict readonly buffer ById { uvec4 by_id[]; };

layout(location = 0) uniform uint old_count;
// The length of an old tick in new ticks, along each axis.
layout(location = 1) uniform vec2 old_tick;
// How far the old boids saw, in old ticks.
layout(location = 2) uniform float old_radius;

// Returns the id of the boid that a new one copies. Species take ids in turn, so ids that differ by
// a multiple of the number of species belong to the same one.
uint original_of(uint id) {
	uint species = uint(p.species);
	return id % (old_count < species ? old_count : old_count - old_count % species);
}

// Returns a random position in ticks near a boid. It lies mostly ahead or behind, so that thin
// files of boids stay thin. If it falls in a wall or an obstacle, the boid's own is returned.
vec2 position_near(vec4 body, uint id) {
	uint state = hash(id, u.key);
	float along = 2.0 * random(state) - 1.0;
	float across = (2.0 * random(state) - 1.0) * p.personal_space;
	float reach = BOIDS_COPY_REACH * old_radius * old_tick.x;
	vec2 position = body.xy + rotate(vec2(along, across), unit(body.zw)) * reach;
	if (p.edges == EDGES_WRAP) {
		position = mod(position, u.ticks);
	}
	return obstacle_distance(position / u.ticks_per_px) < 0.0 ? body.xy : position;
}

void main() {
	uint id = item_index();
	if (id >= u.agents) {
		return;
	}
	uvec4 boid = by_id[id < old_count ? id : original_of(id)];
	vec4 body = body_of(boid);
	body.xy *= old_tick;
	if (id >= old_count) {
		body.xy = position_near(body, id);
	}
	body.xy = clamp(round(body.xy), vec2(0), u.ticks - 1.0);
	agents[id] = pack_boid(body, crowding_of(boid), label_of_id(id));
	grid_count(next_cell(body.xy, label_of_id(id)));
}
