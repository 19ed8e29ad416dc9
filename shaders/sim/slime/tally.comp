// Reads the deposits; writes how many agents each tile holds.
#include "lib/items.glsl"
#include "sim/slime/slime.glsl"

layout(std430, binding = 1) readonly buffer Deposits { uvec4 deposits[]; };
layout(std430, binding = 2) writeonly buffer Counts { uint counts[]; };

void main() {
	uint halved = CHANNELS == 1u ? 0u : u.halved;
	uint vectors = TILE_CELLS * CHANNELS / 4u >> halved;
	uint tile = item_index();
	if (tile * vectors >= uint(deposits.length())) {
		return;
	}
	uvec4 sum = uvec4(0);
	for (uint i = 0u; i < vectors; i++) {
		uvec4 words = deposits[tile * vectors + i];
		sum += halved == 0u ? words : (words & 0xffffu) + (words >> 16);
	}
	counts[tile] = sum.x + sum.y + sum.z + sum.w;
}
