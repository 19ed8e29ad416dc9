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

vec3 sum_before(ivec2 cell, bool as_shown) {
	int index = cell_index(cell - 1);
	// A branch here would make a Raspberry Pi spill registers.
	return (as_shown ? cells[index].shown : cells[index].drawn) * float(min(cell.x, cell.y) > 0);
}

// Moves a square, and then cuts it, to fit the wall. Returns its first cell, and the cell past its
// last.
ivec4 fit_square(ivec2 corner, int side) {
	ivec2 size = min(ivec2(side), u.cells);
	ivec2 low = clamp(corner, ivec2(0), u.cells - size);
	return ivec4(low, low + size);
}

// A box is kept in one word while a window is followed, to spare registers.
uint pack_box(ivec4 box) {
	uvec4 bytes = uvec4(box) << uvec4(0, 8, 16, 24);
	return bytes.x | bytes.y | bytes.z | bytes.w;
}

ivec4 unpack_box(uint word) {
	return ivec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u);
}

// The mean light in a box: of this frame as it was drawn, or of the last frame as it was shown.
vec3 mean_light(ivec4 box, bool as_shown) {
	vec3 sum = sum_before(box.zw, as_shown) - sum_before(box.xw, as_shown) -
		sum_before(box.zy, as_shown) + sum_before(box.xy, as_shown);
	return sum / float((box.z - box.x) * (box.w - box.y));
}
