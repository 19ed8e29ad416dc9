// Places the point that covers a tip's light. Reads a vertex from light_vertices.comp.
#include "lib/raster.glsl"

layout(location = 0) in vec2 at;
layout(location = 1) in vec2 depth_and_reach;
layout(location = 2) in vec2 level_and_odds;

// The light's middle in pixels, and 1 over the square of its reach.
flat out vec3 disc;
flat out vec2 shade;

void main() {
	gl_Position = vec4(detail_position(at).xy, 2.0 * depth_and_reach.x - 1.0, 1.0);
	gl_PointSize = 2.0 * depth_and_reach.y + 1.0;
	disc = vec3(at, 1.0 / square(depth_and_reach.y));
	shade = level_and_odds;
}
