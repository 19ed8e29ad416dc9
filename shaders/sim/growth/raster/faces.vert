// Places a corner of a triangle. Reads a vertex that vertices.comp has projected and lit.
#include "lib/raster.glsl"

layout(location = 0) in vec3 at;
layout(location = 1) in float vertex_level;

// A pixel's middle can lie outside a sliver, where the level would overshoot.
centroid out float level;

void main() {
	gl_Position = vec4(detail_position(at.xy).xy, at.z, 1.0);
	level = vertex_level;
}
