// Each invocation walks its own row of cells, and counts a sighting of each id that it is shown.
#include "gpu/grid.glsl"

layout(local_size_x = 1) in;
layout(std430, binding = 1) readonly buffer Sorted { uvec2 sorted[]; };
layout(std430, binding = 2) buffer Sightings { uint sightings[]; };
layout(location = 0) uniform uint row_length;

void main() {
	uint cell = gl_GlobalInvocationID.x * row_length;
	uint end = cell + row_length;
	while (cell < end) {
		uvec2 slots = grid_walk(cell, end);
		for (uint slot = slots.x; slot < slots.y; slot++) {
			atomicAdd(sightings[sorted[slot].y], 1u);
		}
	}
}
