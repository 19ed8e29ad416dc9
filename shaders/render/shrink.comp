// The first pass of the glow. Reads a canvas or a composite. Writes its average over each texel of
// a small picture, and the cover: the share of that texel over which its light is spread.
//
// With RASTER it reads a detail and a ramp too, and takes only a sample of the detail's pixels.
#include "lib/pixels.glsl"
#include "render/raster_picture.glsl"

layout(binding = 0) uniform sampler2D source;
layout(rgba16f, binding = 0) writeonly uniform image2D small;
layout(rgba16f, binding = 1) writeonly uniform image2D cover;
// Bilinear reads along each side of a texel.
layout(location = 0) uniform int taps;

#ifdef RASTER
layout(binding = 1) uniform sampler2D detail;
layout(binding = 2) uniform sampler2D ramp;

// The taps are sheared, so that no two in a texel share a row or a column, and so that fine
// stripes cannot all fall on them.
vec4 read_tap(vec2 tap, vec2 size) {
	vec2 within = (tap + (tap.yx + 0.5) / float(taps)) / float(taps);
	vec2 at = (vec2(pixel_index()) + within) / size;
	vec4 soft = textureLod(source, at, 0.0);
	vec4 picture = raster_picture(soft, detail, ramp, at);
	// The ramp would hide a level that is not a number from the health reading.
	return vec4(picture.rgb, floatBitsToUint(soft.a) << 1 >= 0xff000000u ? soft.a : picture.a);
}
#else
vec4 read_tap(vec2 tap, vec2 size) {
	return textureLod(source, (vec2(pixel_index()) + (tap + 0.5) / float(taps)) / size, 0.0);
}
#endif

void main() {
	ivec2 size = imageSize(small);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec4 sum = vec4(0);
	float squares = 0.0;
	for (int y = 0; y < taps; y++) {
		for (int x = 0; x < taps; x++) {
			vec4 texel = read_tap(vec2(x, y), vec2(size));
			sum += vec4(texel.rgb, texel.a / (1.0 + texel.a));
			squares += square(dot(texel.rgb, vec3(1)));
		}
	}
	float count = float(taps * taps);
	imageStore(small, pixel_index(), sum / count);
	float share = (square(dot(sum.rgb, vec3(1))) + 1e-6) / (count * squares + 1e-6);
	imageStore(cover, pixel_index(), vec4(share));
}
