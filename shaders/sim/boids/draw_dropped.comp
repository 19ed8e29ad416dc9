// Reads the boids that a change of count has dropped, and adds their shapes to the ink buffer. They
// are no longer steered, so each one goes straight on while it fades. A team of threads draws each.
#include "sim/boids/sprite.glsl"

layout(std430, binding = 0) readonly buffer Dropped { uvec4 dropped[]; };

void main() {
	if (team_index() >= u.fade.dropped_count) {
		return;
	}
	uvec4 boid = dropped[team_index()];
	vec4 body = body_of(boid);
	float travel = u.fade.dropped_travel - u.stride / u.ticks_per_px * (1.0 - canvas.blend);
	vec2 at = body.xy / u.fade.dropped_ticks * u.world + body.zw / BOIDS_CRUISE * travel;
	if (p.edges == EDGES_WALLS && at != clamp(at, vec2(0), u.world)) {
		return;
	}
	Sprite sprite = boid_sprite(boid, at, u.fade.dropped_strength);
	if (sprite.size < SPECK_LENGTH) {
		draw_speck(sprite);
	} else {
		draw_sprite(sprite, team_lane(), team_size());
	}
}
