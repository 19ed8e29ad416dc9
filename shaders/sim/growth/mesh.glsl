// The nodes and their links. A ring lists a node's neighbours, anticlockwise from outside.
#include "sim/growth/growth.glsl"

layout(std430, binding = 0) buffer Old { Node old[]; };
layout(std430, binding = 1) buffer Fresh { Node fresh[]; };
// For each node: a count, and room for RING_MAX.
layout(std430, binding = 2) buffer Rings { uint rings[]; };
// For each node: the middle of the branch beneath it, and when a source last touched it.
layout(std430, binding = 3) buffer Wood { vec4 wood[]; };

uint ring_start(uint node) {
	return node * (RING_MAX + 1u) + 1u;
}

uint ring_size(uint node) {
	return min(rings[node * (RING_MAX + 1u)], RING_MAX);
}

// `slot` may be up to one turn past the end.
uint ring_at(uint node, uint size, uint slot) {
	return rings[ring_start(node) + (slot >= size ? slot - size : slot)];
}

// RING_MAX if it is not there.
uint ring_find(uint node, uint neighbour) {
	uint size = ring_size(node);
	for (uint slot = 0u; slot < size; slot++) {
		if (rings[ring_start(node) + slot] == neighbour) {
			return slot;
		}
	}
	return RING_MAX;
}

// The ends of an edge, and the far corners of the triangles on its left and its right.
uvec4 diamond(uint node, uint slot) {
	uint size = ring_size(node);
	return uvec4(node, ring_at(node, size, slot), ring_at(node, size, slot + 1u),
		ring_at(node, size, slot + size - 1u));
}
