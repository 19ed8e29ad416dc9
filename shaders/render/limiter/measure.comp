// Reads the decks' small pictures; writes the finished picture at that size, and each cell's mean.
#define TWO_DECKS
#define SMALL_CANVASES
#include "lib/pixels.glsl"
#include "render/compose.glsl"
#include "render/finite.glsl"
#include "render/limiter/limiter.glsl"

layout(binding = 5) uniform sampler2D cover_a;
layout(binding = 6) uniform sampler2D cover_b;
layout(rgba16f, binding = 0) writeonly uniform image2D finished;

void main() {
	ivec2 cell = pixel_index();
	if (outside(cell, u.cells)) {
		return;
	}
	vec2 texel_size = 1.0 / vec2(u.cells * u.cell_side);
	vec4 sum = vec4(0);
	for (int y = 0; y < u.cell_side; y++) {
		for (int x = 0; x < u.cell_side; x++) {
			ivec2 texel = cell * u.cell_side + ivec2(x, y);
			vec2 at = (vec2(texel) + 0.5) * texel_size;
			vec2 covers = vec2(textureLod(cover_a, at, 0.0).r, textureLod(cover_b, at, 0.0).r);
			vec4 light = vec4(compose(at - 0.5, covers), 0.0);
			// A NaN would be remembered for ever.
			light = finite(light) ? light : vec4(0);
			imageStore(finished, texel, light);
			sum += light;
		}
	}
	cells[cell_index(cell)].light = sum / square(float(u.cell_side));
}
