// Brings a few slices of a volume up to date. Reads the crowd and writes a smooth density; or with
// SKY, reads that and writes how much of the sky each place sees.
// Traffic: volume, 0.125 lines each.
#include "lib/items.glsl"
#include "sim/growth/crowding.glsl"

layout(std430, binding = 6) readonly buffer Crowd { int crowd[]; };
layout(rgba16f, binding = 0) writeonly uniform image3D volume;

const float CELL = BOX_SIDE / float(CELLS);

// About the share of light that a cell stops.
float smoothed(ivec3 cell) {
	float sum = 0.0;
	for (int i = 0; i < 27; i++) {
		ivec3 offset = ivec3(i % 3, i / 3 % 3, i / 9) - 1;
		ivec3 at = clamp(cell + offset, 0, CELLS - 1);
		vec3 weight = 0.6 - 0.4 * vec3(abs(offset));
		sum += weight.x * weight.y * weight.z * float(crowd[(at.z * CELLS + at.y) * CELLS + at.x]);
	}
	return sum * 0.05 * square(s.edge / CELL);
}

float sky_from(vec3 at) {
	float seen = 0.0;
	for (int ray = 0; ray < 5; ray++) {
		vec2 around = ray == 4 ? vec2(0) : direction(0.25 * TAU * float(ray) + 0.4);
		vec3 way = unit(vec3(around.x, 0.9, around.y));
		float depth = 0.0;
		for (int i = 1; i <= 5; i++) {
			float far = float(i);
			depth += (0.6 + 0.5 * far) * density_at(at + way * CELL * (0.3 * far * far + 0.9 * far));
		}
		seen += 0.2 * exp(-depth);
	}
	return seen;
}

void main() {
	int item = int(item_index());
	ivec3 cell = ivec3(item % CELLS, item / CELLS % CELLS, item / (CELLS * CELLS) + int(s.sky_slice));
#ifdef SKY
	float value = sky_from(BOX_CORNER + CELL * (vec3(cell) + 0.5));
#else
	float value = smoothed(cell);
#endif
	imageStore(volume, cell, vec4(value));
}
