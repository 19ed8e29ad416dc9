// Summed-area tables of the cells' light, which give the mean of any window in four reads.
#include "render/limiter/cells.glsl"

// Sums one row or column in place.
void accumulate(int index, int stride, int count) {
	vec3 drawn = vec3(0), shown = vec3(0);
	// Two at a time, since each load would otherwise wait for the store before it.
	for (int i = 0; i < count; i += 2, index += 2 * stride) {
		bool pair = i + 1 < count;
		int next = pair ? index + stride : index;
		vec3 first_drawn = drawn + cells[index].drawn, first_shown = shown + cells[index].shown;
		drawn = first_drawn + cells[next].drawn * float(pair);
		shown = first_shown + cells[next].shown * float(pair);
		cells[index].drawn = first_drawn;
		cells[index].shown = first_shown;
		cells[next].drawn = drawn;
		cells[next].shown = shown;
	}
}

// The drawn light, and the shown.
mat2x3 sums_before(ivec2 cell) {
	int index = cell_index(cell - 1);
	// A branch here would make a Raspberry Pi spill registers.
	return mat2x3(cells[index].drawn, cells[index].shown) * float(min(cell.x, cell.y) > 0);
}

// The first cell of a square that is moved, and then cut, to fit the picture; and its end.
ivec4 fit_square(ivec2 corner, int side) {
	ivec2 size = min(ivec2(side), u.cells);
	ivec2 low = clamp(corner, ivec2(0), u.cells - size);
	return ivec4(low, low + size);
}

mat2x3 mean_light(ivec4 box) {
	mat2x3 sum =
		sums_before(box.zw) - sums_before(box.xw) - sums_before(box.zy) + sums_before(box.xy);
	return sum / float((box.z - box.x) * (box.w - box.y));
}
