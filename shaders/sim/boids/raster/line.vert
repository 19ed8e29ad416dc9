// Reads a vertex of a line, places it in the detail, and fades it by its age.
#include "sim/boids/raster/line.glsl"
#include "sim/ink/factors.glsl"

layout(location = 0) in vec4 vertex;

// From -1 to 1 across the line.
out float across;
out float level;

void main() {
	gl_Position = vec4(line_place(vertex.xy), 0.0, 1.0);
	across = (gl_VertexID & 1) == 0 ? -1.0 : 1.0;
	float life = max(1.0 - line_age(vertex.z) / frame.line_life, 0.0);
	uint id = uint(gl_VertexID) / uint(2 * BOIDS_LINE_POINTS);
	level = square(vertex.w * life) * shown_share(frame.line_fade, id) *
		(LINE_DWELL_MAX * frame.line_boost * factors.level);
}
