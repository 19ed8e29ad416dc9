// For the passes that update a few slices of a volume in each step, with a thread for each cell.
#include "lib/items.glsl"
#include "sim/growth/growth.glsl"

layout(rgba16f, binding = 0) writeonly uniform image3D volume;

// A cell's side, in metres.
const float CELL = BOX_SIDE / float(DENSITY_CELLS);

ivec3 slice_cell() {
	int item = int(item_index());
	int row = item / DENSITY_CELLS;
	int slice = row / DENSITY_CELLS + int(u.first_slice);
	return ivec3(item % DENSITY_CELLS, row % DENSITY_CELLS, slice);
}
