// A leaf or a stout branch that has few nodes would be broad and bare, so each of its nodes shows
// as a polyp: a small bead. They fade away as a finer mesh makes them smaller.
#include "sim/growth/projection.glsl"
#include "sim/growth/raster/buffers.glsl"

// Each pair is where polyps start to show, and where they show fully. These are the plant's `girth`
// in metres, the branch's radius in edges, and the polyp's own radius in pixels.
const vec2 POLYP_GIRTHS = vec2(POLYP_GIRTH_MIN, 0.03);
const vec2 POLYP_BRANCH_RADII = vec2(0.3, 0.7);
const vec2 POLYP_PIXELS = vec2(0.7, 1.6);
// These are the cosine of its angle to the camera, on a branch and on a leaf.
const vec2 BRANCH_FACING = vec2(-0.35, -0.05);
const vec2 LEAF_FACING = vec2(0.1, 0.6);
// The least and the greatest radius, in edges.
const vec2 POLYP_RADII = vec2(0.12, 0.21);

float rising(vec2 range, float x) {
	return smoothstep(range.x, range.y, x);
}

// Returns its opacity, which is negative on the inner side, and its share of the greatest radius.
vec2 polyp_at(View v, uint node, Deformed shown, vec3 normal) {
	float facing = dot(normal, v.back);
	float opacity = is_two_sided() ? sign(facing) * rising(LEAF_FACING, abs(facing))
		: rising(BRANCH_FACING, facing) * rising(POLYP_GIRTHS, p.girth) *
			rising(POLYP_BRANCH_RADII, shown.radius / u.edge);
	float open = clamp((plant.opened - float(node)) / opening_nodes(float(node)), 0.0, 1.0);
	// In a fade, the newest polyps close first, and the CPU leaves those out of the draw.
	float drawn = (1.0 + POLYPS_CLOSING) * canvas.effort - float(node) / float(u.nodes_max);
	open *= clamp(drawn / POLYPS_CLOSING, 0.0, 1.0);
	uint state = hash(u.plant_key, node);
	float radius = mix(POLYP_RADII.x, POLYP_RADII.y, random(state)) * u.edge * v.scale * open;
	opacity *= rising(POLYP_PIXELS, radius);
	return vec2(opacity, radius / POLYP_RADIUS_MAX);
}
