// Covers the skyline's texture with a strip of columns for each band, which is an instance. Reads
// the noise texture. Writes the trees' heights.
#define NOISE_TEXTURE
#include "sim/murmuration/raster/skyline.glsl"

// The bearing in turns, and the elevation.
out vec2 angles;
// The elevations of the far trees' top and of the near trees', without their leaves.
out vec2 tops;

void main() {
	vec2 corner = vec2(float(gl_VertexID >> 1) / float(SKYLINE_PAINTED_COLUMNS), gl_VertexID & 1);
	// The strip reaches half a texel past the first and the last texel's middle.
	vec2 texels = vec2(SKYLINE_WIDTH, SKYLINE_ROWS);
	vec2 share = (corner * texels - 0.5) / (texels - 1.0);
	angles = vec2((float(gl_InstanceID) + share.x) / float(SKYLINE_BANDS), share.y * TREE_TOP);
	tops = TREE_SCALES *
		vec2(tree_line(angles.x, 0.0), tree_line(angles.x, NEAR_TREES_LAYER) - NEAR_TREES_DROP);
	gl_Position = vec4(2.0 * skyline_place(gl_InstanceID, share.x, angles.y) - 1.0, 0.0, 1.0);
}
