// What the flash limiter's passes share: see render/limiter.h.

layout(std140, binding = 1) uniform Limiter {
	ivec2 cells;
	int cell_side;
	// Nothing is known of earlier frames, and the buffers may hold anything.
	int first;
	float elapsed;
} u;

struct Cell {
	// The cell's mean light; later its sum with all cells above and to the left.
	vec4 light;
	// The share of the picture to hold back: for the tile round this cell, and for all tiles near.
	float tile_hold, hold;
};

layout(std430, binding = 0) coherent buffer Cells { Cell cells[]; };

int cell_index(ivec2 cell) {
	ivec2 inside = clamp(cell, ivec2(0), u.cells - 1);
	return inside.y * u.cells.x + inside.x;
}
