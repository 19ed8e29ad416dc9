// Updates a few slices of the sky volume. Reads the density volume, and writes the share of the sky
// that is seen from each cell.
#include "sim/growth/crowding.glsl"
#include "sim/growth/slices.glsl"

// One ray points straight up, and the others slope outwards.
const int RAYS = 5;
const int STEPS_A_RAY = 5;

void main() {
	ivec3 cell = slice_cell();
	vec3 at = BOX_CORNER + CELL * (vec3(cell) + 0.5);
	float seen = 0.0;
	for (int ray = 0; ray < RAYS; ray++) {
		vec2 around = ray == RAYS - 1 ? vec2(0) : direction(0.25 * TAU * float(ray) + 0.4);
		vec3 way = unit(vec3(around.x, 0.9, around.y));
		float depth = 0.0;
		// The steps lengthen along the ray, and count for more as they do.
		for (int i = 1; i <= STEPS_A_RAY; i++) {
			float far = float(i);
			vec3 there = at + way * CELL * (0.3 * far * far + 0.9 * far);
			depth += (0.6 + 0.5 * far) * density_at(there);
		}
		seen += 1.0 / float(RAYS) * exp(-depth);
	}
	imageStore(volume, cell, vec4(seen));
}
