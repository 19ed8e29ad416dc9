// Reads the deposits, and writes how many agents each tile holds, for the sort.
#include "lib/items.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 1) readonly buffer Deposits { uvec4 deposits[]; };
layout(std430, binding = 2) writeonly buffer Counts { uint counts[]; };

void main() {
	uint shift = CHANNELS == 1u ? 0u : u.packed_counts;
	uint vectors = SLIME_TILE_CELLS * CHANNELS / 4u >> shift;
	uint tile = item_index();
	if (tile * vectors >= uint(deposits.length())) {
		return;
	}
	uvec4 sum = uvec4(0);
	for (uint i = 0u; i < vectors; i++) {
		uvec4 words = deposits[tile * vectors + i];
		sum += shift == 0u ? words : (words & 0xffffu) + (words >> 16);
	}
	counts[tile] = sum.x + sum.y + sum.z + sum.w;
}
