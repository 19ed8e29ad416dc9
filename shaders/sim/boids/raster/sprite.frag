// Reads the table of outlines, and adds to the detail the share of the pixel that the shape covers.
// This is lib/coverage.glsl's band, so a shape thinner than a pixel does not shimmer.

layout(binding = 0) uniform sampler2D outlines;

in vec2 outline_place;
in vec2 pixel_sides;
in float level;
layout(location = 0) out float added;

void main() {
	vec3 slice = texture(outlines, outline_place).rgb;
	// Outside the shape this is negative, which an 8-bit target clamps before it blends.
	added = (min(pixel_sides.y, slice.y) - max(pixel_sides.x, slice.x)) * slice.z * level;
}
