// Reads the boids and the predators. Writes the predators' quads, and then the boids' in the order
// of their ids, so that they are blended in the same order in every run.
#include "lib/items.glsl"
#include "sim/boids/raster/make_quad.glsl"

layout(std430, binding = 0) restrict readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) restrict readonly buffer Predators { Predator predators[]; };

void main() {
	uint index = item_index();
	if (index >= BOIDS_PREDATORS_MAX + u.agents) {
		return;
	}
	Sprite sprite;
	vec3 factors = vec3(1);
	bool is_predator = index < BOIDS_PREDATORS_MAX;
	if (is_predator) {
		sprite = predator_sprite(predators[index], detail_scale());
		sprite.size = index < uint(p.predators) ? sprite.size : 0.0;
	} else {
		uvec4 boid = agents[index - BOIDS_PREDATORS_MAX];
		sprite = live_sprite(boid, detail_scale());
		factors = boid_factors(boid.w >> 2);
		index = BOIDS_PREDATORS_MAX + (boid.w >> 2);
	}
	quads[index] = make_quad(sprite, int(is_predator), factors);
}
