// Reads the boids and the predators, and adds their shapes to the ink buffer. A team of threads
// draws each boid. After the groups that draw boids, one whole group draws each predator.
#include "sim/boids/splat.glsl"

layout(std430, binding = 0) readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) readonly buffer Predators { Predator predators[]; };

void main() {
	vec2 scale = vec2(canvas.size) / u.world;
	uint boid_groups = ((u.agents << team_bits) + uint(GROUP_SIZE) - 1u) / uint(GROUP_SIZE);
	Sprite sprite;
	ivec2 rows = ivec2(team_lane(), team_size());
	if (team_index() < u.agents) {
		sprite = live_sprite(agents[team_index()], scale);
		if (sprite.size < SPECK_LENGTH) {
			draw_speck(sprite);
			return;
		}
	} else if (group_index() - boid_groups < uint(p.predators) && p.predator_size > 0.0) {
		sprite = predator_sprite(predators[group_index() - boid_groups], scale);
		rows = ivec2(gl_LocalInvocationIndex, GROUP_SIZE);
	} else {
		return;
	}
	draw_sprite(sprite, rows.x, rows.y);
}
