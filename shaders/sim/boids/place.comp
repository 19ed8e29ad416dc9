// Sorts the boids into the grid. Reads the boids, and writes their bodies and labels in grid order.
// One thread also sets the share of the boids that the next grid shows: see gpu/thinning.glsl.
#include "gpu/grid.glsl"
#include "lib/items.glsl"
#include "sim/boids/boids.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict writeonly buffer Bodies { vec4 bodies[]; };
layout(std430, binding = 2) restrict writeonly buffer Labels { uint labels[]; };

void main() {
	uint index = item_index();
	if (index == 0u) {
		thinning_adapt(u.thinning, u.agents);
		// A search's last batch reads past the boids, and must find numbers there.
		for (uint i = 0u; i < BOIDS_BATCH - 1u; i++) {
			bodies[u.agents + i] = vec4(0);
		}
	}
	if (index < u.agents) {
		uvec4 boid = agents[index];
		vec4 body = body_of(boid);
		uint slot = grid_place(index, next_cell(body.xy, boid.w), hash(boid.w, ~u.key));
		bodies[slot] = vec4(body.xy + lead_of(body, u.next_lead), body.zw);
		labels[slot] = boid.w;
	}
}
