// The vertex input that a quad's sprite and its blob share: see quad.glsl.
layout(location = 0) in vec2 centre;
layout(location = 1) in vec4 axes;

// This vertex's corner of the quad, from -1 to 1 along each axis.
vec2 corner() {
	return vec2((gl_VertexID & 1) == 0 ? -1.0 : 1.0, gl_VertexID < 2 ? -1.0 : 1.0);
}

vec4 quad_position(vec2 place) {
	return vec4(centre + axes.xy * place.x + axes.zw * place.y, 0.0, 1.0);
}
