// Reads a quad, and places a corner of its blob in ink's sums.
#include "sim/boids/raster/corner.glsl"

layout(location = 2) in vec4 blob;

out vec2 place;
out vec2 sum;

void main() {
	gl_Position = quad_position(corner() * blob.xy);
	place = corner();
	sum = vec2(blob.z, blob.z * blob.w);
}
