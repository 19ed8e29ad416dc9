// Carries the trails over to a resized sim. Reads the old detail, and writes the new one.
layout(binding = 0) uniform sampler2D old_detail;

in vec2 place;
layout(location = 0) out vec4 level;

void main() {
	level = textureLod(old_detail, place, 0.0);
}
