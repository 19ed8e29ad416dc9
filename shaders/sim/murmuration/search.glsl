// Searches the neighbour grid for a bird's nearest neighbours. Reads the grid, and the birds'
// positions in grid order.
#include "gpu/grid.glsl"
#include "sim/murmuration/murmuration.glsl"

layout(std430, binding = 1) restrict readonly buffer Positions { uvec4 positions[]; };

bool in_view(vec3 offset, float squared, vec3 forward) {
	float ahead = dot(offset, forward);
	// This is false for an offset of zero, so a bird never sees itself.
	return ahead * abs(ahead) > u.view_edge * squared;
}

// The slots of the next run of cells in a row, which has `left` cells from `cell` on. A row may
// wrap round the end of the table.
uvec2 walk_row(inout uint cell, inout uint left) {
	uint from = cell;
	uvec2 slots = grid_walk(cell, min(cell + left, u.cell_mask + 1u));
	left -= cell - from;
	cell &= u.cell_mask;
	return slots;
}

const int SIDE = 2 * SEARCH_CELLS + 1;

// A candidate is one word, so that a chain of min and max keeps the nearest in order. The top half
// is its squared distance over the search radius's, as a float with 4 bits of exponent and 12 of
// mantissa. Then come its row (5 bits), the first cell of its run in that row (3), and its slot in
// the run (8).
const float KEY_FLOOR = 1.0 / 32768.0;
const uint KEY_DISTANCE = 0xffff0000u;
const uint KEY_NONE = 0xf0000000u;

uint distance_key(float share) {
	return floatBitsToUint(share) << 5 & KEY_DISTANCE;
}

// The inverse of distance_key, rounded up.
float key_share(uint key) {
	return uintBitsToFloat(0x38000000u + (((key | ~KEY_DISTANCE) + 1u) >> 5));
}

// Gives 0, 1, -1, 2, -2. Near rows are searched first, so that far ones can often be skipped.
int outward(int i) {
	return (i & 1) == 1 ? (i + 1) >> 1 : -(i >> 1);
}

// The cells in y and z from a bird's own row of the grid to one of the rows that it searches.
ivec2 row_step(int row) {
	int layer = int(quotient(uint(row), uint(SIDE)));
	return ivec2(outward(layer), outward(row - layer * SIDE));
}

// Finds one more bird than is needed. Birds that tie with that one are later left out, so that
// thread order never decides a tie. Returns how many birds were examined.
uint find_nearest(vec3 position, vec3 forward, out uint keys[NEAREST_BIRDS + 1]) {
	uint looked_at = 0u;
	for (int i = 0; i <= NEAREST_BIRDS; i++) {
		keys[i] = KEY_NONE;
	}
	float per_cell = 1.0 / cell_size(1u);
	float per_radius_squared = square(per_cell / float(SEARCH_CELLS));
	ivec3 home = ivec3(floor(position * per_cell));
	vec3 within = position * per_cell - vec3(home);
	for (int row = 0; row < SIDE * SIDE; row++) {
		ivec2 step = row_step(row);
		vec2 gap = max(abs(vec2(step) + 0.5 - within.yz) - 0.5, 0.0);
		float spare =
			key_share(keys[NEAREST_BIRDS]) * float(SEARCH_CELLS * SEARCH_CELLS) - dot(gap, gap);
		if (spare <= 0.0) {
			continue;
		}
		ivec2 span =
			clamp(ivec2(floor(within.x + vec2(-1, 1) * sqrt(spare))), -SEARCH_CELLS, SEARCH_CELLS);
		uint cell = table_index(home + ivec3(span.x, step));
		for (uint left = uint(span.y - span.x + 1); left > 0u;) {
			uint label = uint(row) << 11 | (uint(span.y + SEARCH_CELLS + 1) - left) << 8;
			uvec2 slots = walk_row(cell, left);
			looked_at += slots.y - slots.x;
			for (uint slot = slots.x; slot < slots.y; slot++, label++) {
				vec3 offset = uintBitsToFloat(positions[slot].xyz) - position;
				float squared = dot(offset, offset);
				uint key = distance_key(min(squared * per_radius_squared + KEY_FLOOR, 1.0)) | label;
				key = in_view(offset, squared, forward) ? key : KEY_NONE;
				for (int i = NEAREST_BIRDS; i > 0; i--) {
					keys[i] = min(keys[i], max(keys[i - 1], key));
				}
				keys[0] = min(keys[0], key);
			}
		}
	}
	return looked_at;
}

uint key_slot(uint key, ivec3 home) {
	int row = int(key >> 11 & 31u);
	ivec3 step = ivec3(int(key >> 8 & 7u) - SEARCH_CELLS, row_step(row));
	return grid_starts[table_index(home + step)] + (key & 0xffu);
}

// Whether a key from find_nearest is of a neighbour. `last` is the last of those keys.
bool is_neighbour(uint key, uint last) {
	return key < (last & KEY_DISTANCE);
}
