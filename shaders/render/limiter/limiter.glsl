// What the flash limiter's passes share: see render/limiter.h.

layout(std140, binding = 1) uniform Limiter {
	ivec2 cells, regions;
	// The size at which to record the picture, and the size of the history texture.
	ivec2 record_size, history_size;
	int cell_side;
	// Nothing is known of earlier frames, and the buffers may hold anything.
	int first;
	float elapsed;
	// MEASURES, for a loop that a Raspberry Pi has too few registers to unroll.
	int measures;
} u;

// WCAG 2.3.1 allows six changes within this many seconds. Both ends count, despite rounding.
const float SECOND = 1.002;
// Changes that come within this time are well over the limit, and then count for SAFE_SECOND.
const float FAST = 0.85;
const float SAFE_SECOND = 1.1;
// A strobe is taken to go on for this long after each change. No gap in one is as long.
const float STROBE_TIME = 0.4;

// Exact for indices this small, and far cheaper on a Raspberry Pi than dividing integers.
ivec2 place_of(int index, int columns) {
	int row = int((float(index) + 0.5) / float(columns));
	return ivec2(index - row * columns, row);
}
