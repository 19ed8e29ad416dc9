// A group for each tagger. Reads the occupied cells; writes how far it must look to be sure of
// seeing its nearest runner, and clears its claims.
#include "sim/tag/tag.glsl"

// Positive floats are in the same order as their bits.
shared uint least;

void main() {
	uint index = group_index();
	bool first = gl_LocalInvocationIndex == 0u;
	float sight = length(u.world);
	if (first) {
		least = floatBitsToUint(sight);
	}
	barrier();
	int cells = u.cells.x * u.cells.y;
	for (int cell = int(gl_LocalInvocationIndex); cell < cells; cell += GROUP_SIZE) {
		if (occupied[cell] != 0u) {
			sight = min(sight, distance_range(cell_middle(cell), taggers[index].place).y);
		}
	}
	atomicMin(least, floatBitsToUint(sight));
	barrier();
	if (first) {
		taggers[index].sight = uintBitsToFloat(least);
		claims[2u * index] = NOBODY;
		claims[2u * index + 1u] = NOBODY;
	}
}
