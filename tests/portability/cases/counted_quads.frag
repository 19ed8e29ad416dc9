#version 310 es
// Colours a square by the place within it, with no branch.
precision highp float;
in vec2 within;
out vec4 colour;

void main() {
	colour = vec4(within, 0, 1);
}
