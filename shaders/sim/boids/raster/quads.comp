// Reads the boids and the predators. Writes the predators' quads, and then the boids' in the order
// of their ids, so that they are blended in the same order in every run.
#include "lib/items.glsl"
#include "sim/boids/raster/make_quad.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict readonly buffer Predators { Predator predators[]; };

void main() {
	uint index = item_index();
	if (index < BOIDS_PREDATORS_MAX) {
		Quad quad = Quad(vec2(0), uvec2(0), uvec2(0), uvec2(0));
		if (index < uint(p.predators)) {
			quad = make_quad(predator_sprite(predators[index], detail_scale()), 1, 1.0);
		}
		quads[index] = quad;
	} else if (index < BOIDS_PREDATORS_MAX + u.agents) {
		uvec4 boid = agents[index - BOIDS_PREDATORS_MAX];
		uint id = boid.w >> 2;
		float shown = frame.sprite_boost * shown_share(frame.sprite_fade, id);
		quads[BOIDS_PREDATORS_MAX + id] =
			make_quad(live_sprite(boid, detail_scale()), 0, shown);
	}
}
