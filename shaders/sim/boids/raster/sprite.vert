// Reads a quad, and places a corner of its sprite in the detail.
#include "sim/boids/raster/corner.glsl"

layout(location = 2) in vec4 sprite;

out vec2 outline_place;
// The two sides of the pixel, in half widths from the quad's axis.
out vec2 pixel_sides;
out float level;

void main() {
	gl_Position = quad_position(corner());
	outline_place = vec2(0.5 + 0.5 * corner().x, sprite.y);
	pixel_sides = corner().y * (1.0 + sprite.z) + vec2(-sprite.z, sprite.z);
	level = sprite.x;
}
