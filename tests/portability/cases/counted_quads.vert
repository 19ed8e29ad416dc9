#version 310 es
// Makes a square of each instance's left, bottom and side, which are in pixels of 256x256.
layout(location = 0) in vec3 square;
out vec2 within;

void main() {
	within = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	gl_Position = vec4((square.xy + square.z * within) / 128.0 - 1.0, 0, 1);
}
