// Reads the deposits; writes how many agents each tile holds.
#include "lib/items.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 1) readonly buffer Deposits { uvec4 deposits[]; };
layout(std430, binding = 2) writeonly buffer Counts { uint counts[]; };

const uint VECTORS = TILE_CELLS * CHANNELS / 4u;

void main() {
	uint tile = item_index();
	if (tile * VECTORS >= uint(deposits.length())) {
		return;
	}
	uvec4 sum = uvec4(0);
	for (uint i = 0u; i < VECTORS; i++) {
		sum += deposits[tile * VECTORS + i];
	}
	counts[tile] = sum.x + sum.y + sum.z + sum.w;
}
