// The rings, and how to walk them. A node's ring lists its neighbours, anticlockwise from outside.
// The node and any two neighbours in a row make a triangle.
#include "sim/growth/growth.glsl"

// For each node: a count, and room for RING_MAX neighbours.
layout(std430, binding = 2) buffer Rings { uint rings[]; };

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

// The slot of `neighbour` in the node's ring, or RING_MAX if it is not there.
uint ring_find(uint node, uint neighbour) {
	uint size = ring_size(node);
	for (uint slot = 0u; slot < size; slot++) {
		if (rings[ring_start(node) + slot] == neighbour) {
			return slot;
		}
	}
	return RING_MAX;
}

// Whether the gap is in one of four words of a node's ring, the first of which holds its size.
bool has_gap(uint node, uint first, uint size) {
	uint at = node * (RING_MAX + 1u) + first;
	bvec4 gaps = equal(uvec4(rings[at], rings[at + 1u], rings[at + 2u], rings[at + 3u]),
		uvec4(NO_NODE));
	return any(lessThanEqual(mix(uvec4(NO_NODE), first + uvec4(0, 1, 2, 3), gaps), uvec4(size)));
}

// On a Raspberry Pi this is far shorter than the loop of ring_find.
bool is_on_rim(uint node) {
	uint size = ring_size(node);
	return has_gap(node, 0u, size) || has_gap(node, 4u, size) ||
		(size >= 8u && has_gap(node, 8u, size));
}

// The four nodes round an edge: its two ends, and the far corners of the triangles left and right.
uvec4 edge_quad(uint node, uint slot) {
	uint size = ring_size(node);
	return uvec4(node, ring_at(node, size, slot), ring_at(node, size, slot + 1u),
		ring_at(node, size, slot + size - 1u));
}
