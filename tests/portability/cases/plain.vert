#version 310 es
// A vertex shader that any GPU can run. It reads nothing, and makes one triangle.

void main() {
	gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1);
}
