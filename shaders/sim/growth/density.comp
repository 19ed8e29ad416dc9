// Updates a few slices of the density volume. Reads the number of nodes in each cell, blurs it, and
// writes about the share of light that each cell stops.
#include "sim/growth/slices.glsl"

layout(std430, binding = 6) readonly buffer CellCounts { int cell_counts[]; };

// The area that a node shades, in square edges.
const float NODE_AREA = 0.05;

void main() {
	ivec3 cell = slice_cell();
	float sum = 0.0;
	for (int i = 0; i < 27; i++) {
		ivec3 offset = ivec3(i % 3, i / 3 % 3, i / 9) - 1;
		int count = cell_counts[cell_index(cell + offset)];
		vec3 weight = 0.6 - 0.4 * vec3(abs(offset));
		sum += weight.x * weight.y * weight.z * float(count);
	}
	imageStore(volume, cell, vec4(sum * NODE_AREA * square(u.edge / CELL)));
}
