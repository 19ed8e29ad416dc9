// Adds a sprite to the ink buffer, on the compute path.
#include "lib/coverage.glsl"
#include "lib/teams.glsl"
#include "sim/boids/sprite.glsl"
#include "sim/ink/ink.glsl"

// The longest shape, in canvas pixels. It bounds the loops.
const float LENGTH_MAX = 128.0;
// No shape reaches further from its axis than this share of its length.
const float HALF_WIDTH_MAX = 0.18;
// A boid shorter than this many pixels is drawn as a speck of the same area.
const float SPECK_LENGTH = 2.0;

// Draws every `stride`th row, from row `lane`.
void draw_sprite(Sprite sprite, int lane, int stride) {
	float size = min(sprite.size, LENGTH_MAX);
	vec2 extent =
		size * (0.5 * abs(sprite.forward) + HALF_WIDTH_MAX * abs(sprite.forward.yx)) + 0.7;
	ivec2 low = ivec2(ceil(sprite.centre - extent - 0.5));
	ivec2 high = ivec2(floor(sprite.centre + extent - 0.5));
	if (p.edges == EDGES_WALLS) {
		low = max(low, 0);
		high = min(high, canvas.size - 1);
	}
	for (int y = low.y + lane; y <= high.y; y += stride) {
		for (int x = low.x; x <= high.x; x++) {
			vec2 offset = vec2(x, y) + 0.5 - sprite.centre;
			float along = dot(offset, sprite.forward);
			float across = cross2(sprite.forward, offset);
			if (abs(across) < HALF_WIDTH_MAX * size + 0.5) {
				float t = clamp(0.5 - along / size, 0.0, 1.0);
				vec3 slice = profile(sprite.shape, sprite.tail_phase, t);
				float coverage = band_coverage(along, 0.5 * size) *
					band_coverage(across - slice.x * size, slice.y * size);
				ink_add(ivec2(x, y), coverage * slice.z * sprite.strength, sprite.hue);
			}
		}
	}
}

// Draws a sprite that is shorter than SPECK_LENGTH. Only the first thread of its team adds ink.
void draw_speck(Sprite sprite) {
	float area = team_lane() == 0 ? AREAS[p.shape] * sprite.size * sprite.size : 0.0;
	ink_speck(sprite.centre, area * sprite.strength, sprite.hue);
}
