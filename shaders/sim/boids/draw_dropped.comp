// Reads the boids that a change of count has dropped, and adds their shapes to the ink buffer. A
// team of threads draws each.
#include "sim/boids/splat.glsl"

layout(std430, binding = 0) readonly buffer Dropped { uvec4 dropped[]; };

void main() {
	if (team_index() >= u.fade.dropped_count) {
		return;
	}
	Sprite sprite = dropped_sprite(dropped[team_index()], vec2(canvas.size) / u.world);
	if (sprite.size < SPECK_LENGTH) {
		draw_speck(sprite);
	} else {
		draw_sprite(sprite, team_lane(), team_size());
	}
}
