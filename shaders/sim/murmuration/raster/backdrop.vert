// Covers the canvas with one triangle. Reads the frame. Writes the ray through each corner.
#include "sim/murmuration/raster/frame_block.glsl"

out vec3 sight;

void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	sight = frame.axes * vec3(corner * vec2(1, -1) * frame.spread, 1.0);
	gl_Position = vec4(corner, 0.0, 1.0);
}
