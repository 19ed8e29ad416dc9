// Reads the taggers; writes each cell's shortlist, and clears its mark of being occupied.
#include "sim/tag/tag.glsl"

void main() {
	int cell = int(item_index());
	if (cell >= u.cells.x * u.cells.y) {
		return;
	}
	occupied[cell] = 0u;
	uvec2 middle = cell_middle(cell);
	// Everywhere in the cell has a tagger within this distance.
	float sure = length(u.world);
	for (int i = 0; i < u.taggers; i++) {
		sure = min(sure, distance_range(middle, taggers[i].place).y);
	}
	uvec4 list = uvec4(0);
	int count = 0;
	for (int i = 0; i < u.taggers; i++) {
		if (distance_range(middle, taggers[i].place).x <= max(sure, taggers[i].sight)) {
			uint entry = uint(i + 1) << (count % 3 * 10);
			list |= uvec4(equal(ivec4(0, 1, 2, 3), ivec4(count / 3))) * entry;
			count++;
		}
	}
	shortlists[cell] = count <= SHORTLIST_MAX ? list : uvec4(EVERYONE);
}
