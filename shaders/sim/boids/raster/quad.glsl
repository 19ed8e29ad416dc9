// The record from which a boid or a predator is drawn twice: as a sharp sprite in the detail, and
// as a blob in ink's sums. sim/boids/raster.c mirrors it. Each uvec2 holds four 16-bit floats.
struct Quad {
	// In clip space, as the axes are.
	vec2 centre;
	// From the centre towards the tail, and to one side.
	uvec2 axes;
	// The level for each half width that a pixel covers; the row of the outlines; half a pixel, in
	// half widths; and the shape's area in pixels, times its strength.
	uvec2 sprite;
	// The factors for the two axes, the coverage at the middle, and the hue.
	uvec2 blob;
};

uvec2 pack_halves(vec4 v) {
	return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw));
}
