// Fades the trails in the detail. Writes the share that blending takes from each pixel, as alpha.
flat in float faded;
layout(location = 0) out vec4 level;

void main() {
	level = vec4(0.0, 0.0, 0.0, faded);
}
