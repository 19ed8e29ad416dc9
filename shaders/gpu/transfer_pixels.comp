// Reads a picture that a buffer holds in rows, and writes it to another buffer, stretched to fit.
#include "lib/pixels.glsl"

// The width and height of the source, and then those of the destination.
layout(location = 0) uniform ivec4 sizes;
// Whether a word holds two 16-bit floats. Otherwise it holds one 32-bit float.
layout(location = 1) uniform bool halves;

layout(std430, binding = 0) readonly buffer From { uint from[]; };
layout(std430, binding = 1) writeonly buffer To { uint to[]; };

vec2 value_at(ivec2 pixel) {
	pixel = clamp(pixel, ivec2(0), sizes.xy - 1);
	uint word = from[pixel.y * sizes.x + pixel.x];
	if (halves) {
		return unpackHalf2x16(word);
	}
	return vec2(uintBitsToFloat(word));
}

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, sizes.zw)) {
		return;
	}
	// The source position is a fraction of whole numbers, so that an equal size is copied exactly.
	ivec2 denominator = 2 * sizes.zw;
	ivec2 numerator = (2 * pixel + 1) * sizes.xy + sizes.zw;
	ivec2 high = numerator / denominator;
	vec2 share = vec2(numerator - high * denominator) / vec2(denominator);
	vec2 above = mix(value_at(high - 1), value_at(high - ivec2(0, 1)), share.x);
	vec2 below = mix(value_at(high - ivec2(1, 0)), value_at(high), share.x);
	vec2 value = mix(above, below, share.y);
	to[pixel.y * sizes.z + pixel.x] = halves ? packHalf2x16(value) : floatBitsToUint(value.x);
}
