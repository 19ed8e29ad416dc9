// What shrink.comp does, for a picture on the raster path. Reads a sample of the detail's pixels,
// the canvas and the ramp. Writes the small picture and its cover.
//
// The cover's green and blue are for grade_look.comp. They hold the backdrop's brightest channel
// with its own tint, and with the typical one.
#include "lib/pixels.glsl"
#include "render/raster_picture.glsl"

layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform sampler2D detail;
layout(binding = 2) uniform sampler2D ramp;
layout(rgba16f, binding = 0) writeonly uniform image2D small;
layout(rgba16f, binding = 1) writeonly uniform image2D cover;

// Each quarter of a texel reads the canvas once, and the detail at these places around that, in
// texels. With fewer, the flash limiter would take the noise of a moving flock for changes of
// light. No two of the sixteen share a row or a column, so fine stripes cannot hide between them.
const vec2 QUARTERS[4] = vec2[](vec2(-9, -7), vec2(7, -9), vec2(-7, 9), vec2(9, 7));
const vec2 TAPS[4] = vec2[](vec2(-6, -2), vec2(2, -6), vec2(-2, 6), vec2(6, 2));
const float TAP_UNIT = 1.0 / 32.0;

float peak_of(vec3 light) {
	return max(max(light.r, light.g), light.b);
}

void main() {
	ivec2 size = imageSize(small);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec2 tap_unit = TAP_UNIT / vec2(size);
	vec2 centre = (vec2(pixel_index()) + 0.5) / vec2(size);
	vec3 light = vec3(0);
	float squares = 0.0, subject = 0.0;
	vec4 backdrop = vec4(0);
	for (int quarter = 0; quarter < 4; quarter++) {
		vec2 at = centre + QUARTERS[quarter] * tap_unit;
		vec4 soft = textureLod(source, at, 0.0);
		vec2 drawn_sum = vec2(0);
		for (int tap = 0; tap < 4; tap++) {
			vec4 drawn = textureLod(detail, at + TAPS[tap] * tap_unit, 0.0);
			vec3 own = light_of_entry(ramp_at(ramp, drawn.r + soft.a, 0), soft.rgb);
			light += own;
			squares += square(dot(own, vec3(1)));
			drawn_sum += drawn.rg;
		}
		vec4 exposed = ramp_at(ramp, 0.25 * drawn_sum.r + soft.a, 1);
		subject += (1.0 - 0.25 * drawn_sum.g) * exposed.r / (1.0 + exposed.r);
		backdrop += 0.25 * soft;
	}
	// The ramp would hide a level that is not a number from the health reading.
	bool finite = floatBitsToUint(backdrop.a) << 1 < 0xff000000u;
	imageStore(small, pixel_index(), vec4(light / 16.0, finite ? 0.25 * subject : backdrop.a));
	float share = (square(dot(light, vec3(1))) + 1e-6) / (16.0 * squares + 1e-6);
	vec4 entry = ramp_at(ramp, backdrop.a, 0);
	float own_peak = peak_of(light_of_entry(entry, backdrop.rgb));
	float typical_peak = peak_of(light_of_entry(entry, vec3(RASTER_TYPICAL_TINT)));
	imageStore(cover, pixel_index(), vec4(share, own_peak, typical_peak, 0.0));
}
