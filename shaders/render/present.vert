// The picture as three by three cells of two triangles, the middle one first. Reads no buffer.
// The keystone is in `w`, so the rasteriser does the perspective and the fragments pay nothing.

// From the picture, 0..1 with y down, to the viewport.
layout(location = 4) uniform mat3 to_viewport;
// The cells' bounds in the picture.
layout(location = 5) uniform vec4 columns;
layout(location = 6) uniform vec4 rows;
// The picture's top left and bottom right on the canvas.
layout(location = 7) uniform vec4 region;

out vec2 in_picture;
out vec2 on_canvas;
// The middle cell has a program of its own, and must meet the others without a crack.
invariant gl_Position;

const int MIDDLE = 4;
// A bit for each of a cell's vertices.
const int RIGHT = 0x1a;
const int BELOW = 0x34;

void main() {
	int cell = (gl_VertexID / 6 + MIDDLE) % 9;
	int vertex = gl_VertexID % 6;
	in_picture =
		vec2(columns[cell % 3 + (RIGHT >> vertex & 1)], rows[cell / 3 + (BELOW >> vertex & 1)]);
	on_canvas = mix(region.xy, region.zw, in_picture);
	gl_Position = vec4(to_viewport * vec3(in_picture, 1.0), 0.0).xywz;
}
