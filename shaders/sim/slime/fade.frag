// Fades the fibres in the detail, by blending. Multiplying alone would leave the lowest 8-bit
// values for ever, so one step of 8 bits is also taken away.

// The share of the fibres that this frame replaces.
layout(location = 0) uniform float refresh;
layout(location = 0) out vec4 fading;

void main() {
	fading = vec4(vec3(1.0 / 255.0), refresh);
}
