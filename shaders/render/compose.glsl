// All that decides how bright the picture is, for one deck, or for two with TWO_DECKS.
layout(binding = 0) uniform sampler2D canvas_a;
layout(binding = 1) uniform sampler2D glow_a;
layout(binding = 2) uniform sampler2D canvas_b;
layout(binding = 3) uniform sampler2D glow_b;

// Share of glow, vignette, brightness.
layout(location = 0) uniform vec3 look_a;
layout(location = 1) uniform vec3 look_b;
// Progress; and how far the pictures' structure leads it, which is 0 in a plain crossfade.
layout(location = 2) uniform vec2 fade;
layout(location = 3) uniform float master;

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

vec3 finish(vec3 sharp, vec3 soft, vec3 look, vec2 at) {
	float corner = 2.0 * dot(at, at);
	vec3 light = mix(sharp, soft, look.x) * (1.0 - look.y * corner * corner) * look.z;
	return roll_off(max(light, 0.0));
}

// The deck's finished light, and how much of its subject is here, 0..1.
vec4 deck(sampler2D canvas, sampler2D glow, float cover, vec3 look, vec2 at) {
	vec4 sharp = textureLod(canvas, at + 0.5, 0.0);
	vec4 soft = textureLod(glow, at + 0.5, 0.0);
#ifdef SMALL_CANVASES
	// Bright specks lose more to the roll-off than their average would.
	vec3 light = mix(finish(vec3(0), soft.rgb, look, at),
		finish(sharp.rgb / cover, soft.rgb, look, at), cover);
#else
	vec3 light = finish(sharp.rgb, soft.rgb, look, at);
	sharp.a /= 1.0 + sharp.a;
#endif
	return vec4(light, mix(sharp.a, soft.a, 0.75));
}

// Linear light, 0..1, at a place on the canvas, -0.5..0.5. `covers` matters only with
// SMALL_CANVASES: it is the share of each deck's texel that its light is spread over.
vec3 compose(vec2 at, vec2 covers) {
	vec4 a = deck(canvas_a, glow_a, covers.x, look_a, at);
	vec3 light = a.rgb;
#ifdef TWO_DECKS
	// The incoming picture's dense parts arrive first, and the outgoing one's leave last.
	vec4 b = deck(canvas_b, glow_b, covers.y, look_b, at);
	float turn = 0.5 + 0.5 * clamp(1.6 * (a.a - b.a), -1.0, 1.0);
	light = mix(light, b.rgb, clamp((fade.x - fade.y * turn) / (1.0 - fade.y), 0.0, 1.0));
#endif
	return light * master;
}
