// The one pass at output size. Reads the decks and what the flash limiter holds; writes the mixed,
// sRGB-encoded and dithered picture.
#include "lib/random.glsl"
#include "render/compose.glsl"

// Light that stands in for a share of the picture, already times that share; and the share.
layout(binding = 4) uniform sampler2D held;

// From the screen, -1..1, to the canvas, -0.5..0.5.
layout(location = 4) uniform mat2 orientation;
layout(location = 5) uniform bool limiting;

in vec2 screen;
out vec4 colour;

vec3 encode_srgb(vec3 light) {
	vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
	return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

void main() {
	vec2 at = orientation * screen;
	vec4 hold = limiting ? textureLod(held, at + 0.5, 0.0) : vec4(0);
	vec3 light = compose(at, vec2(1)) * (1.0 - hold.a) + hold.rgb;
	vec3 encoded = encode_srgb(light);

	// Triangular noise of one code value, which fades out so that black stays black.
	uint bits = hash(uint(gl_FragCoord.x) + (uint(gl_FragCoord.y) << 16));
	float noise = (fraction(bits) - fraction(bits << 16)) / 255.0;
	colour = vec4(encoded + noise * min(encoded * 255.0, 1.0), 1.0);
}
