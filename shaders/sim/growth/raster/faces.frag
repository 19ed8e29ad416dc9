// Fills a triangle. Writes the level of the side that is seen to the detail.

// Of the outer and the inner side.
centroid in vec2 levels;
layout(location = 0) out vec4 detail;

void main() {
	// The rows run from the top down, so the outside is clockwise.
	detail = vec4(gl_FrontFacing ? levels.y : levels.x, 0, 0, 1);
}
