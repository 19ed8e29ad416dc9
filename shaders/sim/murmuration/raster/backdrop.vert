// Covers the canvas with a mesh, of which each row is an instance. Reads the frame. Writes what
// changes slowly across the sky, so that backdrop.frag need not work it out for each pixel.
#include "sim/murmuration/raster/frame_block.glsl"
#include "sim/murmuration/sky.glsl"

// Nearly a unit vector.
out vec3 ray;
out float dimness;
// The opacity of the clouds, and the weight of their third and fourth octaves.
out vec2 cloud_weights;

// Those octaves fade out as a row of the canvas spans between these numbers of cells of the first.
const vec2 FINE_ROW_CELLS = vec2(0.05, 0.2);

void main() {
	vec2 node = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1));
	vec2 corner = 2.0 * node / vec2(BACKDROP_COLUMNS, BACKDROP_ROWS) - 1.0;
	gl_Position = vec4(corner, 0.0, 1.0);
	ray = normalize(frame.axes * vec3(corner * vec2(1, -1) * frame.spread, 1.0));
	vec3 mirrored = vec3(ray.x, abs(ray.y), ray.z);
	dimness = sky_dimness(mirrored, frame.sun) + dust(mirrored);
	float row_cells = CLOUD_SCALE.y * frame.soft_pixel.y / square(mirrored.y + CLOUD_HORIZON);
	float fine = 1.0 - smoothstep(FINE_ROW_CELLS.x, FINE_ROW_CELLS.y, row_cells);
	cloud_weights = vec2(cloud_opacity(mirrored), 0.25 * FIRST_OCTAVE * fine);
}
