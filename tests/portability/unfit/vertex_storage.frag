#version 310 es
out mediump vec4 colour;

void main() {
	colour = vec4(1);
}
