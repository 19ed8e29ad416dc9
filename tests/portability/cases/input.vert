#version 310 es
// A vertex shader with one input. Its sampler makes a Pi's binner wait for compute passes.
layout(location = 0) in vec4 place;
layout(binding = 0) uniform highp sampler2D picture;

void main() {
	gl_Position = place + texture(picture, place.xy);
}
