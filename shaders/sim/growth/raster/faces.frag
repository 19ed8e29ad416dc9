// Fills a triangle. Writes its level to the detail, dithered, since that has only 8 bits.

// Of the outer and the inner side.
centroid in vec2 levels;
layout(location = 0) out vec4 detail;

// The strides of the R2 sequence, crossed so that the pattern is not that of the last pass.
const vec2 DITHER_STRIDES = vec2(0.5698403, -0.7548777);

void main() {
	float dither = fract(dot(gl_FragCoord.xy, DITHER_STRIDES)) - 0.5;
	// The rows run from the top down, so the outside is clockwise.
	float level = gl_FrontFacing ? levels.y : levels.x;
	detail = vec4(level + dither / 255.0, 0, 0, 1);
}
