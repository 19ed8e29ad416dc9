// The values that ramp.comp works out once a frame. ink_raster_end binds them, so a system's
// drawing of the detail can read them too.
layout(std140, binding = BLOCK_INK) uniform InkFactors {
	// trail_fading.
	vec2 fading;
	// The levels that a coverage of 1 adds to the canvas, in a trail and in this frame's sum.
	vec2 soft_levels;
	// ink_range and ink_level.
	float range;
	float level;
} factors;
