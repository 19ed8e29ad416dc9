// Places the point that covers a tip's light. Reads a vertex from vertices.comp.
#include "lib/raster.glsl"

layout(location = 0) in vec4 at_and_reach;
layout(location = 1) in vec2 level_and_odds;

// The light's middle in pixels, and 1 over the square of its reach.
flat out vec3 disc;
flat out vec2 shade;

void main() {
	gl_Position = vec4(detail_position(at_and_reach.xy).xy, at_and_reach.z, 1.0);
	gl_PointSize = 2.0 * at_and_reach.w + 1.0;
	disc = vec3(at_and_reach.xy, 1.0 / square(at_and_reach.w));
	shade = level_and_odds;
}
