// Reads how much to hold back at each cell, and the small picture now and a frame ago. Moves the
// held picture on, and writes it for the last pass.
#include "lib/pixels.glsl"
#include "render/limiter/limiter.glsl"

layout(binding = 4) uniform sampler2D light;
layout(binding = 5) uniform sampler2D light_before;
// The held light and its share. Its steps are too fine for a 16-bit float.
layout(std430, binding = 2) buffer Memory { vec4 memory[]; };
layout(rgba16f, binding = 0) writeonly uniform image2D held;

// The held picture follows the real one at this rate a second, times the real one's share.
const float FOLLOW_RATE = 8.0;

// A quadratic B-spline through the cells, so that no edge or crease shows between them.
float smooth_hold(ivec2 texel) {
	vec2 place = (vec2(texel) + 0.5) / float(u.cell_side);
	vec2 past = fract(place);
	vec2 before = 0.5 * (1.0 - past) * (1.0 - past);
	vec2 after = 0.5 * past * past;
	vec3 across = vec3(before.x, 1.0 - before.x - after.x, after.x);
	vec3 rows;
	for (int y = 0; y < 3; y++) {
		ivec2 cell = ivec2(place) + ivec2(0, y - 1);
		rows[y] = dot(across, vec3(cells[cell_index(cell - ivec2(1, 0))].hold,
			cells[cell_index(cell)].hold, cells[cell_index(cell + ivec2(1, 0))].hold));
	}
	return dot(rows, vec3(before.y, 1.0 - before.y - after.y, after.y));
}

void main() {
	ivec2 texel = pixel_index();
	ivec2 size = u.cells * u.cell_side;
	if (outside(texel, size)) {
		return;
	}
	int index = texel.y * size.x + texel.x;
	float share = smooth_hold(texel);
	vec3 kept = vec3(0);
	if (share > 0.0) {
		// A larger share is made up from the last frame, so taking hold changes nothing by itself.
		vec4 old = memory[index];
		kept = mix(old.rgb, texelFetch(light_before, texel, 0).rgb, max(1.0 - old.a / share, 0.0));
		kept = mix(texelFetch(light, texel, 0).rgb, kept,
			exp(-FOLLOW_RATE * (1.0 - share) * u.elapsed));
	}
	memory[index] = vec4(kept, share);
	imageStore(held, texel, vec4(kept * share, share));
}
