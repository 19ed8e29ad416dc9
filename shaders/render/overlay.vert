// Places one box or letter of the overlay for each instance.
// Reads struct quad of render/draw_list.h; writes a corner of the quad, and overlay.frag's inputs.
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 shape;
layout(location = 2) in vec4 tint;

// From the draw list, in pixels with y down, to the viewport.
layout(location = 0) uniform mat3 to_viewport;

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
	gl_Position = vec4(to_viewport * vec3(place.xy + within, 1.0), 0.0).xywz;
}
