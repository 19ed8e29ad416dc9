// Lays a strip of triangles over the trees, and over their reflection or the edge of the land.
// Reads the frame and the noise texture. The strip's columns are fixed to the horizon, and not to
// the screen, so that the outline keeps its shape as the camera pans.
#define NOISE_TEXTURE
#include "sim/murmuration/land.glsl"
#include "sim/murmuration/raster/frame_block.glsl"

// The bearing in turns, and the elevation.
out vec2 angles;
// The elevations of the far trees' top and of the near trees', without their leaves.
out vec2 tops;

// Columns that are out of view are put here, to the right of the picture.
const vec4 OUT_OF_VIEW = vec4(3, 0, 0, 1);
// Ripples stretch the reflection by up to this factor.
const float REFLECTION_MAX = 1.2;

void main() {
	float column = frame.columns.x + float(gl_VertexID >> 1);
	angles = vec2(0);
	tops = vec2(0);
	gl_Position = OUT_OF_VIEW;
	if (column > frame.columns.y) {
		return;
	}
	float bearing = column / float(SKYLINE_COLUMNS);
	tops = TREE_SCALES * vec2(tree_line(bearing, 0.0), tree_line(bearing, 9.0) - NEAR_TREES_DROP);
	vec2 reach = tops + 0.7 * LEAF_SHARE * TREE_SCALES;
	float elevation = max(reach.x, reach.y) + frame.pixel;
	if ((gl_VertexID & 1) == 1) {
		elevation = p.sky == SKY_WATER ? -REFLECTION_MAX * elevation : -frame.land_edge;
	}
	angles = vec2(bearing, elevation);
	vec2 way = direction(TAU * bearing);
	vec3 local = vec3(way.y, elevation, -way.x) * frame.axes;
	gl_Position = vec4(local.xy * vec2(1, -1) / frame.spread, 0.0, local.z);
}
