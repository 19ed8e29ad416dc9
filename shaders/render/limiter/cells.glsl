// The wall as a coarse grid of cells, whose mean light the flash limiter follows.
#include "render/limiter/limiter.glsl"

struct Cell {
	// The mean light of this frame as it was drawn. watch.comp turns it into a sum of this cell and
	// all those above and to the left.
	vec3 drawn;
	// The flags of the tile round this cell.
	uint flags;
	// The mean light of the last frame as it was shown. It is turned into a sum as `drawn` is.
	vec3 shown;
	// The strongest hold that the tiles in this row ask of this cell.
	float row_hold;
	// The cell's own light in this frame as it was drawn, and in the history, by pack_light.
	uvec2 light, recorded;
};

layout(std430, binding = 0) coherent buffer Cells { Cell cells[]; };

int cell_index(ivec2 cell) {
	ivec2 inside = clamp(cell, ivec2(0), u.cells - 1);
	return inside.y * u.cells.x + inside.x;
}

uvec2 pack_light(vec3 light) {
	return uvec2(packUnorm2x16(light.rg), packUnorm2x16(light.bb));
}

vec3 unpack_light(uvec2 words) {
	return vec3(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y).x);
}
