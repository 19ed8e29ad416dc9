#version 310 es
// This shader may read any of the outputs of many_varyings.vert, so the linker keeps them all.
precision highp float;
in vec4 values[24];
out vec4 colour;

void main() {
	colour = values[int(gl_FragCoord.x)];
}
