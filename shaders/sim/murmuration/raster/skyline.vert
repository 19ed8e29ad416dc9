// Lays a strip of triangles over the trees, and over their reflection or the edge of the land.
// Reads the frame and the noise texture. The strip's columns are fixed to the horizon, and not to
// the screen, so that the outline keeps its shape as the camera pans.
#define NOISE_TEXTURE
#include "sim/murmuration/land.glsl"
#include "sim/murmuration/raster/frame_block.glsl"

// In pixels: the height above the horizon, and those of the far trees' top and of the near trees',
// without their leaves.
out vec3 heights;
// The bearing, in turns.
out float turns;
// The near trees are solid up to this height, whatever their leaves and the ripples do.
out float solid;
// How far leaves move the two tops, in pixels, and the tangent of the angle that a pixel spans.
flat out vec3 scales;

// Columns that are out of view are put here, to the right of the picture.
const vec4 OUT_OF_VIEW = vec4(3, 0, 0, 1);
// Ripples stretch the reflection by up to this factor.
const float REFLECTION_MAX = 1.2;
// The noise of the leaves hardly ever passes this.
const float LEAVES_MAX = 0.6;

void main() {
	float column = frame.columns.x + float(gl_VertexID >> 1);
	turns = column / float(SKYLINE_COLUMNS);
	heights = vec3(0);
	solid = 0.0;
	scales = vec3(LEAF_SHARE * TREE_SCALES / frame.pixel, frame.pixel);
	gl_Position = OUT_OF_VIEW;
	if (column > frame.columns.y) {
		return;
	}
	vec2 tops = TREE_SCALES * vec2(tree_line(turns, 0.0), tree_line(turns, 9.0) - NEAR_TREES_DROP);
	vec2 leaves = LEAVES_MAX * LEAF_SHARE * TREE_SCALES;
	float elevation = max(tops.x + leaves.x, tops.y + leaves.y) + frame.pixel;
	if ((gl_VertexID & 1) == 1) {
		elevation = p.sky == SKY_WATER ? -REFLECTION_MAX * elevation : -frame.land_edge;
	}
	heights = vec3(elevation, tops) / frame.pixel;
	solid = (tops.y - leaves.y) / (REFLECTION_MAX * frame.pixel) - 1.0;
	vec2 way = direction(TAU * turns);
	vec3 local = vec3(way.y, elevation, -way.x) * frame.axes;
	gl_Position = vec4(local.xy * vec2(1, -1) / frame.spread, 0.0, local.z);
}
