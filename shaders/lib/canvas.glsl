// What a system draws with: see render/canvas.h. Rows run from the top of the picture down.

layout(rgba16f, binding = 3) writeonly uniform image2D canvas_image;
layout(binding = 7) uniform sampler2D palette_texture;

layout(std140, binding = 2) uniform Canvas {
	ivec2 size;
	// Where this frame lies between the step before last, at 0, and the last one, at 1.
	float blend;
	// How far exposure has moved from the meter's previous reading to its latest.
	float settled;
	// Seconds since the last frame.
	float elapsed;
} canvas;

// The previous and latest typical level of the picture, in stops.
layout(std140, binding = 3) uniform Exposure { vec2 typical; } meter;

const float PALETTE_SIZE = 256.0;

// Linear light, from the background at 0 to the densest part at 1.
vec3 palette(float t) {
	float u = (clamp(t, 0.0, 1.0) * (PALETTE_SIZE - 1.0) + 0.5) / PALETTE_SIZE;
	return textureLod(palette_texture, vec2(u, 0.5), 0.0).rgb;
}

// What to multiply a level by, so that the picture's typical level becomes about 1.
float exposure_gain() {
	float typical = mix(meter.typical.x, meter.typical.y, canvas.settled);
	return exp2(p.exposure - p.auto_exposure * typical);
}

// From an exposed level to a place in the palette. It nears 1 without ever clipping.
float tone(float exposed) {
	float x = pow(max(exposed, 1e-9), p.contrast);
	return x / (1.0 + x);
}

// From the palette's background at tone 0 to a little past `tint` at 1. Square roots make the way
// about even to the eye.
vec3 towards(vec3 tint, float t) {
	vec3 root = max(mix(sqrt(palette(0.0)), sqrt(tint), 1.2 * t), 0.0);
	return root * root;
}

// `exposed` says how much of the subject is here. The meter and the dissolve read it.
void paint(ivec2 pixel, vec3 light, float exposed) {
	// `min` would hide a NaN from the health reading, and a compiler may drop a test on floats.
	bool lost = floatBitsToUint(exposed) << 1 > 0xff000000u;
	imageStore(canvas_image, pixel, vec4(light, lost ? exposed : min(exposed, 60000.0)));
}
