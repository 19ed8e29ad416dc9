// All that decides how bright the picture is, for one deck, or for two with TWO_DECKS. A Raspberry
// Pi runs this for every pixel of the screen, so whatever can be is worked out on one number
// rather than on three.
layout(binding = 0) uniform sampler2D canvas_a;
layout(binding = 1) uniform sampler2D glow_a;
layout(binding = 2) uniform sampler2D canvas_b;
layout(binding = 3) uniform sampler2D glow_b;

// The weights of the picture and of its glow, each times the brightness; and 4 times the vignette.
layout(location = 0) uniform vec3 look_a;
layout(location = 1) uniform vec3 look_b;
// The second deck's share is x, plus y times how much denser it is here than the first.
layout(location = 2) uniform vec2 fade;
layout(location = 3) uniform float master;

// Light above this is compressed.
const float KNEE = 0.85;

// Finished light is `light` times `scale`, plus `white`.
struct Finish {
	vec3 light;
	float scale, white;
};

// Highlights keep their hue, and only very bright light pales towards white.
Finish finish(vec3 sharp, vec3 soft, vec3 look, float vignette) {
	vec3 light = max(sharp * look.x + soft * look.y, 0.0);
	float peak = max(max(max(light.r, light.g), light.b) * vignette, KNEE);
	float limited = 1.0 - square(1.0 - KNEE) / (peak + (1.0 - 2.0 * KNEE));
	float paling = square(max(0.5 * peak - 0.5, 0.0));
	float coloured = limited / (paling + 1.0);
	return Finish(light, coloured * (vignette / peak), coloured * paling);
}

vec3 finished_light(Finish f, float share) {
	return f.light * (f.scale * share) + f.white * share;
}

// `corner` is the fourth power of the distance from the middle.
Finish deck(vec4 sharp, vec4 soft, float cover, vec3 look, float corner) {
	float vignette = max(1.0 - look.z * corner, 0.0);
#ifdef SMALL_CANVASES
	// Bright specks lose more to the roll-off than their average would.
	vec3 light = finished_light(finish(vec3(0), soft.rgb, look, vignette), 1.0 - cover) +
		finished_light(finish(sharp.rgb / cover, soft.rgb, look, vignette), cover);
	return Finish(light, 1.0, 0.0);
#else
	return finish(sharp.rgb, soft.rgb, look, vignette);
#endif
}

// How much of a deck's subject is here, 0..4.
float density(vec4 sharp, vec4 soft) {
#ifndef SMALL_CANVASES
	sharp.a /= 1.0 + sharp.a;
#endif
	return sharp.a + 3.0 * soft.a;
}

// Linear light, 0..1, at a place on the canvas, 0..1; times `gain.x`, plus `gain.y`. `covers`
// matters only with SMALL_CANVASES: it is the share of each deck's texel that its light is spread
// over.
vec3 compose_scaled(vec2 at, vec2 covers, vec2 gain) {
	float corner = square(dot(at - 0.5, at - 0.5));
	vec4 sharp_a = textureLod(canvas_a, at, 0.0);
	vec4 soft_a = textureLod(glow_a, at, 0.0);
	Finish a = deck(sharp_a, soft_a, covers.x, look_a, corner);
#ifdef TWO_DECKS
	vec4 sharp_b = textureLod(canvas_b, at, 0.0);
	vec4 soft_b = textureLod(glow_b, at, 0.0);
	Finish b = deck(sharp_b, soft_b, covers.y, look_b, corner);
	// The incoming picture's dense parts arrive first, and the outgoing one's leave last.
	float denser = clamp(0.4 * (density(sharp_b, soft_b) - density(sharp_a, soft_a)), -1.0, 1.0);
	float of_b = gain.x * clamp(fade.x + fade.y * denser, 0.0, 1.0);
	float of_a = gain.x - of_b;
	return a.light * (a.scale * of_a) + b.light * (b.scale * of_b) +
		(a.white * of_a + b.white * of_b + gain.y);
#else
	return a.light * (a.scale * gain.x) + (a.white * gain.x + gain.y);
#endif
}

// The same as it is seen, at a place from -0.5 to 0.5.
vec3 compose(vec2 at, vec2 covers) {
	return compose_scaled(at + 0.5, covers, vec2(master, 0.0));
}
