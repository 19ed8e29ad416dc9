#version 310 es
// Fit for a Pi, unless it is given 32-bit floats to filter.
layout(local_size_x = 256) in;
layout(binding = 0) uniform highp sampler2D picture;
layout(std430, binding = 0) writeonly buffer Result {
	vec4 result;
};

void main() {
	result = texture(picture, vec2(0.5));
}
