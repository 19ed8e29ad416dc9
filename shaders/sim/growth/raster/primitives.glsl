// Which of the mesh's triangles and edges a node draws: those of which it has the highest index.
// NO_NODE is higher than any index.
#include "sim/growth/rings.glsl"

// Whether a node draws the edge to `neighbour` in the wire style, or else the triangle that has
// that neighbour and the `next` in its ring.
bool draws_primitive(uint node, uint neighbour, uint next) {
	return neighbour < node && (next < node || p.style == STYLE_WIRE);
}

uint indices_a_primitive() {
	return p.style == STYLE_WIRE ? 2u : 3u;
}
