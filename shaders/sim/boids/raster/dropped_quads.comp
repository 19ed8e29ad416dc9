// Reads the boids that a change of count has dropped, which are in the order of their ids. Writes
// their quads.
#include "lib/items.glsl"
#include "sim/boids/raster/make_quad.glsl"

layout(std430, binding = 0) restrict readonly buffer Dropped { uvec4 dropped[]; };

void main() {
	uint index = item_index();
	if (index < u.fade.dropped_count) {
		Sprite sprite = dropped_sprite(dropped[index], detail_scale());
		quads[index] = make_quad(sprite, 0, boid_factors(u.agents + index));
	}
}
