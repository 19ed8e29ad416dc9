// The flash limiter's first pass.
// Reads the decks' small pictures; writes the mean light of each cell of the wall.
#define DECKS DECK_COUNT
#define SMALL_PICTURES
#include "lib/pixels.glsl"
#include "render/compose.glsl"
#include "render/finite.glsl"
#include "render/limiter/cells.glsl"

// The mean of `fine` by `fine` places in a texel.
vec4 light_in(ivec2 texel, int fine) {
	vec2 place_size = 1.0 / vec2(u.cells * u.cell_side * fine);
	vec3 sum = vec3(0);
	for (int i = 0; i < fine * fine; i++) {
		vec2 at = (vec2(texel * fine + ivec2(i & 1, i >> 1)) + 0.5) * place_size;
		sum += compose(at);
	}
	return vec4(sum / float(fine * fine), 0.0);
}

void main() {
	ivec2 cell = pixel_index();
	if (outside(cell, u.cells)) {
		return;
	}
	// A fine small picture has more texels than the cells do, and each is rolled off by itself.
	int rows = max(textureSize(covers[0], 0).y, textureSize(covers[1], 0).y);
	int fine = 2 * rows > 3 * u.cells.y * u.cell_side ? 2 : 1;
	vec4 sum = vec4(0);
	for (int y = 0; y < u.cell_side; y++) {
		for (int x = 0; x < u.cell_side; x++) {
			ivec2 texel = cell * u.cell_side + ivec2(x, y);
			vec4 light = light_in(texel, fine);
			// A NaN would be remembered for ever.
			sum += finite(light) ? light : vec4(0);
		}
	}
	vec3 mean = sum.rgb / square(float(u.cell_side));
	cells[cell_index(cell)].drawn = mean;
	cells[cell_index(cell)].light = pack_light(mean);
}
