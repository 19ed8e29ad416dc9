// Where agents are born.
#include "lib/image.glsl"
#include "lib/random.glsl"
#include "sim/slime/slime.glsl"

layout(binding = 2) uniform sampler2D food;

const int FOOD_TRIES = 24;

uvec2 spawn(uint state, uint name) {
	vec2 place = vec2(random(state), random(state));
	vec2 outward = direction(TAU * place.x) * u.per_px;
	int shape = EXTRAS ? p.spawn : SPAWN_EVERYWHERE;
	if (shape == SPAWN_DISC) {
		place = 0.5 + outward * p.spawn_radius * sqrt(place.y);
	} else if (shape == SPAWN_RING) {
		place = 0.5 + outward * p.spawn_radius * (0.96 + 0.08 * place.y);
	} else if (shape == SPAWN_LINE) {
		place.y = 0.5 + (2.0 * place.y - 1.0) * p.spawn_radius * u.per_px.y;
	} else if (shape == SPAWN_FOOD) {
		for (int i = 0; i < FOOD_TRIES && image_at(food, u.food_fit, place) <= random(state); i++) {
			place = vec2(random(state), random(state));
		}
	} else if (EXTRAS && p.edges == EDGES_DISH) {
		place = 0.5 + outward * DISH_RADIUS * sqrt(place.y);
	}
	uvec2 bits = uvec2(ivec2(place * 1048576.0)) << 12;
	return bits | uvec2(hash(state + 1u) & HEADING_BITS, name);
}
