// The flash limiter's first pass.
// Reads the decks' small pictures; writes the mean light of each cell of the wall.
#define DECKS DECK_COUNT
#define SMALL_PICTURES
#include "lib/pixels.glsl"
#include "render/compose.glsl"
#include "render/finite.glsl"
#include "render/limiter/cells.glsl"

void main() {
	ivec2 cell = pixel_index();
	if (outside(cell, u.cells)) {
		return;
	}
	// A fine small picture has more texels than the cells do, and each is rolled off by itself.
	int rows = max(textureSize(covers[0], 0).y, textureSize(covers[1], 0).y);
	int fine = 2 * rows > 3 * u.cells.y * u.cell_side ? 2 : 1;
	int side = u.cell_side * fine;
	vec2 place_size = 1.0 / vec2(u.cells * side);
	vec3 sum = vec3(0);
	int i = 0;
	// A Raspberry Pi would run the body of a `for` loop once more, with every lane turned off.
	do {
		vec3 light = compose((vec2(cell * side + place_of(i, side)) + 0.5) * place_size);
		// A NaN would be remembered for ever.
		sum += finite(vec4(light, 0.0)) ? light : vec3(0);
	} while (++i < side * side);
	vec3 mean = sum / float(side * side);
	cells[cell_index(cell)].drawn = mean;
	cells[cell_index(cell)].light = pack_light(mean);
}
