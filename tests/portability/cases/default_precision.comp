#version 310 es
// A sampler is lowp by default, so a Mali may read and square this in 16 bits.
layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D picture;
layout(std430, binding = 0) writeonly buffer Result {
	vec4 result;
};

void main() {
	result = texture(picture, vec2(0.5)) * texture(picture, vec2(0.5));
}
