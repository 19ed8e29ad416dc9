// The canvas that a system draws on, with its palette and exposure: see src/render/canvas.h. Reads
// the palette's texture, and writes the canvas's image, whose rows run from the top down.

layout(rgba16f, binding = 3) writeonly uniform image2D canvas_image;
layout(binding = 7) uniform sampler2D palette_texture;

layout(std140, binding = BLOCK_CANVAS) uniform Canvas {
	ivec2 size;
	// Where this frame lies between the step before last, at 0, and the last one, at 1.
	float blend;
	// How far exposure has moved from the meter's previous reading to its latest.
	float settled;
	// Seconds since the last frame.
	float elapsed;
	// On the raster path: the share of its optional sprites that a system should draw, the size of
	// the detail, and 2 over that size.
	float effort;
	vec2 detail_size, detail_to_clip;
} canvas;

// The previous and latest typical level of the picture, in stops.
layout(std140, binding = BLOCK_EXPOSURE) uniform Exposure { vec2 typical; } meter;

// Returns a colour in linear light, from the background at 0 to the densest part at 1.
vec3 palette(float t) {
	float u = (clamp(t, 0.0, 1.0) * float(PALETTE_SIZE - 1) + 0.5) / float(PALETTE_SIZE);
	return textureLod(palette_texture, vec2(u, 0.5), 0.0).rgb;
}

// Returns the factor that brings the picture's typical level to about 1.
float exposure_gain() {
	float typical = mix(meter.typical.x, meter.typical.y, canvas.settled);
	return exp2(p.exposure - p.auto_exposure * typical);
}

// Maps an exposed level to a place in the palette. The result approaches 1, and never clips.
float tone(float exposed) {
	float x = pow(max(exposed, 1e-9), p.contrast);
	return x / (1.0 + x);
}

// How far past its tint `towards` goes at tone 1.
const float TOWARDS_REACH = 1.2;

// Blends from the palette's background at tone 0 to a little past `tint` at 1. It blends square
// roots, so that the steps look about even.
vec3 towards(vec3 tint, float t) {
	vec3 root = max(mix(sqrt(palette(0.0)), sqrt(tint), TOWARDS_REACH * t), 0.0);
	return root * root;
}

// Writes one pixel. `exposed` says how much of the subject is in it, for the meter and the
// dissolve.
void paint(ivec2 pixel, vec3 light, float exposed) {
	// `min` would hide a NaN from the health reading, and a compiler may drop a test on floats.
	bool is_nan = floatBitsToUint(exposed) << 1 > 0xff000000u;
	imageStore(canvas_image, pixel, vec4(light, is_nan ? exposed : min(exposed, 60000.0)));
}
