#version 310 es
// A Pi can run this shader, unless the texture that it filters holds 32-bit floats.
layout(local_size_x = 256) in;
layout(binding = 0) uniform highp sampler2D picture;
layout(std430, binding = 0) writeonly buffer Result {
	vec4 result;
};

void main() {
	result = texture(picture, vec2(0.5));
}
