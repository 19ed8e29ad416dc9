#version 310 es
// A vertex shader with one input and no sampler. A Pi may run it before its input is written.
layout(location = 0) in vec4 place;

void main() {
	gl_Position = place;
}
