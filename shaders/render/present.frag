// The one pass at output size. Reads the canvas and glow of one deck, or of two with TWO_DECKS;
// writes the mixed, sRGB-encoded and dithered picture.
#include "lib/random.glsl"

layout(binding = 0) uniform sampler2D canvas_a;
layout(binding = 1) uniform sampler2D glow_a;
layout(binding = 2) uniform sampler2D canvas_b;
layout(binding = 3) uniform sampler2D glow_b;

// From the screen, -1..1, to the canvas, -0.5..0.5.
layout(location = 0) uniform mat2 orientation;
// Share of glow, vignette, brightness.
layout(location = 1) uniform vec3 look_a;
layout(location = 2) uniform vec3 look_b;
// Progress; and how far the pictures' structure leads it, which is 0 in a plain crossfade.
layout(location = 3) uniform vec2 fade;

in vec2 screen;
out vec4 colour;

// Light above this is compressed.
const float KNEE = 0.85;

// Keeps the hue, and lets only very bright light pale towards white.
vec3 roll_off(vec3 light) {
	float peak = max(max(light.r, light.g), max(light.b, 1e-6));
	float over = max(peak - KNEE, 0.0);
	float limited = peak - over + over * (1.0 - KNEE) / (over + 1.0 - KNEE);
	float beyond = square(max(peak - 1.0, 0.0));
	return mix(light * (limited / peak), vec3(limited), beyond / (beyond + 4.0));
}

// The deck's finished light, and how much of its subject is here, 0..1.
vec4 deck(sampler2D canvas, sampler2D glow, vec3 look, vec2 at) {
	vec4 sharp = textureLod(canvas, at + 0.5, 0.0);
	vec4 soft = textureLod(glow, at + 0.5, 0.0);
	float corner = 2.0 * dot(at, at);
	vec3 light = mix(sharp.rgb, soft.rgb, look.x) * (1.0 - look.y * corner * corner) * look.z;
	return vec4(roll_off(max(light, 0.0)), mix(sharp.a / (1.0 + sharp.a), soft.a, 0.75));
}

vec3 encode_srgb(vec3 light) {
	vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
	return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

void main() {
	vec2 at = orientation * screen;
	vec4 a = deck(canvas_a, glow_a, look_a, at);
	vec3 light = a.rgb;
#ifdef TWO_DECKS
	// The incoming picture's dense parts arrive first, and the outgoing one's leave last.
	vec4 b = deck(canvas_b, glow_b, look_b, at);
	float turn = 0.5 + 0.5 * clamp(1.6 * (a.a - b.a), -1.0, 1.0);
	light = mix(light, b.rgb, clamp((fade.x - fade.y * turn) / (1.0 - fade.y), 0.0, 1.0));
#endif
	vec3 encoded = encode_srgb(light);

	// Triangular noise of one code value, which fades out so that black stays black.
	uint bits = hash(uint(gl_FragCoord.x) + (uint(gl_FragCoord.y) << 16));
	float noise = (fraction(bits) - fraction(bits << 16)) / 255.0;
	colour = vec4(encoded + noise * min(encoded * 255.0, 1.0), 1.0);
}
