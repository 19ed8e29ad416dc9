// Places an end of a wire or an outline, a little in front of the surface that it lies on. Reads a
// vertex that vertices.comp has projected and lit.
#include "lib/raster.glsl"
#include "sim/growth/raster/levels.glsl"

layout(location = 0) in vec2 at;
layout(location = 1) in float depth;
layout(location = 2) in vec3 shade;

out vec2 on_line;
centroid out vec3 profile;

// In depth. It is about four pixels at 1080p.
const float LIFT = 0.0022;
// A bright line's profile bulges, as the tone curve would make it. More than this looks jagged.
const float BULGE_MAX = 0.35;

void main() {
	gl_Position = vec4(detail_position(at).xy, 2.0 * (depth - LIFT) - 1.0, 1.0);
	on_line = at;
	float level = max(shade.x, shade.y);
	profile = vec3(level, shade.z, clamp(shade.z * (level - DETAIL_CLEAR), 0.0, BULGE_MAX));
}
