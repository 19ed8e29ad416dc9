// Places the point that covers a node's polyp. Reads a vertex from vertices.comp.
#include "lib/raster.glsl"
#include "sim/growth/raster/buffers.glsl"

layout(location = 0) in vec2 at;
layout(location = 1) in float depth;
layout(location = 2) in vec3 shade;
// See polyp.glsl.
layout(location = 3) in vec2 polyp;

// Its middle in pixels, and the distance from there at which it has faded out.
flat out vec3 disc;
// Its level, how much that rises for each pixel towards the light, and its opacity.
flat out vec3 look;

// How far it stands out of the surface, in depth for each pixel of its radius.
const float LIFT = 0.0008;
// How much brighter its lit edge is than its middle, as a share of its level in the detail.
const float RELIEF = 0.52;
// How much brighter it is than the shaded skin round it.
const float RAISED = 1.08;

void main() {
	float radius = POLYP_RADIUS_MAX * polyp.y;
	vec2 place = polyp.x != 0.0 ? at : NOWHERE;
	gl_Position = vec4(detail_position(place).xy, 2.0 * (depth - LIFT * radius) - 1.0, 1.0);
	gl_PointSize = 2.0 * radius + 1.0;
	disc = vec3(at, radius + 0.5);
	float level = RAISED * (polyp.x > 0.0 ? shade.x : shade.y);
	look = vec3(level, RELIEF * level / disc.z, abs(polyp.x));
}
