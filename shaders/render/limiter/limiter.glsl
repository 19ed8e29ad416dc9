// The uniform block of the flash limiter's passes. src/render/limiter.h explains the limiter.
#include "render/limiter/constants.h"

layout(std140, binding = BLOCK_STEP) uniform Limiter {
	// The columns and rows of the grid of cells, and of the grid of regions.
	ivec2 cells, regions;
	// The size at which to record the picture, and the size of the history texture.
	ivec2 record_size, history_size;
	// In texels of a small picture.
	int cell_side;
	// Set in the first frame, when the buffers may hold anything.
	int first;
	float elapsed;
	// MEASURES as a uniform, so that a loop over them is not unrolled: a Pi has too few registers.
	int measures;
} u;

// The column and row of an index. Floats are exact for indices this small, and far cheaper on a
// Raspberry Pi than dividing integers.
ivec2 place_of(int index, int columns) {
	int row = int((float(index) + 0.5) / float(columns));
	return ivec2(index - row * columns, row);
}
