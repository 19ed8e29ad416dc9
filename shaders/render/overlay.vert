// An instance for each box or letter of the overlay. Reads struct quad in render/overlay_sheet.h.
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 shape;
layout(location = 2) in vec4 tint;

// Of the upright picture, in pixels.
layout(location = 0) uniform vec2 size;
// From that picture, -1..1 with y down, to the screen.
layout(location = 1) uniform mat2 orientation;

// Pixels from the quad's top left corner.
out vec2 within;
flat out vec2 extent;
flat out vec4 form;
flat out vec4 ink;

void main() {
	within = place.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
	extent = place.zw;
	form = shape;
	ink = tint;
	gl_Position = vec4(orientation * (2.0 * (place.xy + within) / size - 1.0), 0.0, 1.0);
}
