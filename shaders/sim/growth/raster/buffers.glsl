// The vertex input that vertices.comp writes. The layouts mirror src/sim/growth/types.h.

struct MeshVertex {
	// Its place in pixels, and its depth, -1..1.
	vec3 at;
	// Its level in the detail, in 16 bits. Then, in 8 bits each, the opacity of a line through it
	// and how much that line's profile bulges: see lines.frag.
	uint shade;
};

struct LightVertex {
	vec3 at;
	// In pixels.
	float reach;
	// The level in the detail that it tends to, and the odds that its middle has that level.
	float level, odds;
	vec2 unused;
};

// The depth of a vertex that is not drawn, which is beyond the far plane.
const float DEPTH_HIDDEN = 2.0;

// The lowest bit of the level says that the branch is thick enough for triangles.
const uint THICK_BIT = 1u;

bool is_thick(MeshVertex vertex) {
	return (vertex.shade & THICK_BIT) != 0u;
}
