// Reads the boids and the predators, and adds their shapes to the ink buffer. A team of threads
// draws each boid. After the groups that draw boids, one whole group draws each predator.
#include "sim/boids/sprite.glsl"

layout(std430, binding = 0) readonly buffer Agents { uvec4 agents[]; };
layout(std430, binding = 1) readonly buffer Predators { Predator predators[]; };

const float PREDATOR_STRENGTH = 0.8;
// A predator's tail beats this many times from one lunge to the next.
const float PREDATOR_TAIL_BEATS = 8.0;

void main() {
	vec2 scale = vec2(canvas.size) / u.world;
	uint boid_groups = ((u.agents << team_bits) + uint(GROUP_SIZE) - 1u) / uint(GROUP_SIZE);
	Sprite sprite;
	ivec2 rows = ivec2(team_lane(), team_size());
	if (team_index() < u.agents) {
		uvec4 boid = agents[team_index()];
		vec4 body = body_of(boid);
		vec2 velocity = body.zw / BOIDS_CRUISE;
		vec2 at = (body.xy - velocity * u.stride * (1.0 - canvas.blend)) / u.ticks_per_px;
		bool added = boid.w >> 2 >= u.fade.old_count;
		sprite = boid_sprite(boid, at, added ? u.fade.added_strength : u.fade.kept_strength);
		if (sprite.size < SPECK_LENGTH) {
			draw_speck(sprite);
			return;
		}
	} else if (group_index() - boid_groups < uint(p.predators) && p.predator_size > 0.0) {
		Predator predator = predators[group_index() - boid_groups];
		vec2 at = predator.position - predator.velocity * DT * (1.0 - canvas.blend);
		sprite = Sprite(at * scale, unit(predator.velocity), p.predator_size * scale.x,
			p.shape == SHAPE_DART ? SHAPE_DART : SHAPE_FISH,
			PREDATOR_TAIL_BEATS * predator.lunge_phase, PREDATOR_STRENGTH, 1.0);
		rows = ivec2(gl_LocalInvocationIndex, GROUP_SIZE);
	} else {
		return;
	}
	draw_sprite(sprite, rows.x, rows.y);
}
