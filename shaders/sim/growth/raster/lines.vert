// Places an end of a wire or an outline, a little in front of the surface that it lies on. Reads a
// vertex that vertices.comp has projected and lit.
#include "lib/raster.glsl"

layout(location = 0) in vec3 at;
layout(location = 1) in float level;
layout(location = 2) in vec2 opacity_and_bulge;

out vec2 on_line;
centroid out vec3 shade;

// In depth, -1..1.
const float LIFT = 0.008;

void main() {
	gl_Position = vec4(detail_position(at.xy).xy, at.z - LIFT, 1.0);
	on_line = at.xy;
	shade = vec3(level, opacity_and_bulge);
}
