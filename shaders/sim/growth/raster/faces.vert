// Places a corner of a triangle. Reads a vertex that vertices.comp has projected and lit.
#include "lib/raster.glsl"

layout(location = 0) in vec2 at;
layout(location = 1) in float depth;
layout(location = 2) in vec3 shade;

// A pixel's middle can lie outside a sliver, where the levels would overshoot.
centroid out vec2 levels;

void main() {
	gl_Position = vec4(detail_position(at).xy, 2.0 * depth - 1.0, 1.0);
	levels = shade.xy;
}
