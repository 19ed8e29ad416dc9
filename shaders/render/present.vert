// Lays a screen's picture out as three by three cells of two triangles, the middle cell first.
// Reads no buffer; writes each vertex's place in the viewport, in the picture and on the wall.
// The keystone is in `w`, so the rasteriser does the perspective and the fragments pay nothing.

// From the picture, 0..1 with y down, to the viewport.
layout(location = 4) uniform mat3 to_viewport;
// The cells' bounds in the picture.
layout(location = 5) uniform vec4 columns;
layout(location = 6) uniform vec4 rows;
// The picture's top left and bottom right on the wall.
layout(location = 7) uniform vec4 region;

#ifdef RASTER
#include "render/limiter/state.glsl"
layout(std140, binding = BLOCK_STEP) uniform Decision { State state; };
// Nothing is drawn if `state.holding` has this value. Only the GPU knows whether the flash limiter
// holds this frame, so a plain screen is drawn both ways, and one of the two has no area.
layout(location = 14) uniform int skipped_holding;
#endif

#ifdef PLAIN
// The viewport's size, in pixels.
layout(location = 15) uniform vec2 viewport;
// The strides of the R2 sequence, which gives neighbouring pixels very different values.
const vec2 DITHER_STRIDES = vec2(0.7548777, 0.5698403);
out float dither_phase;
#endif

out vec2 in_picture;
out vec2 on_wall;
// The middle cell has a program of its own, and must meet the others without a crack.
invariant gl_Position;

const int MIDDLE = 4;
// Which of a cell's six vertices lie on its right side, and which on its lower side: a bit each.
const int RIGHT = 0x1a;
const int BELOW = 0x34;

void main() {
	int cell = (gl_VertexID / 6 + MIDDLE) % 9;
	int vertex = gl_VertexID % 6;
	in_picture =
		vec2(columns[cell % 3 + (RIGHT >> vertex & 1)], rows[cell / 3 + (BELOW >> vertex & 1)]);
	on_wall = mix(region.xy, region.zw, in_picture);
	gl_Position = vec4(to_viewport * vec3(in_picture, 1.0), 0.0).xywz;
#ifdef PLAIN
	dither_phase = dot(0.5 * viewport * gl_Position.xy / gl_Position.w, DITHER_STRIDES);
#endif
#ifdef RASTER
	// With `?:` here, NVIDIA's driver 580 draws a keystone wrongly.
	if (state.holding == skipped_holding) {
		gl_Position = vec4(2, 2, 2, 1);
	}
#endif
}
