#version 310 es
// A fragment shader that any GPU can run, to link with vertex_storage.vert. It writes white.
out mediump vec4 colour;

void main() {
	colour = vec4(1);
}
