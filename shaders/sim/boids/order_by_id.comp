// Reads the boids in any order, and writes them in the order of their ids, for populate.comp.
#include "lib/items.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict writeonly buffer ById { uvec4 by_id[]; };

layout(location = 0) uniform uint old_count;

void main() {
	if (item_index() < old_count) {
		uvec4 boid = agents[item_index()];
		by_id[boid.w >> 2] = boid;
	}
}
