// Turns light into one screen's signal: its masks and edge blends, its gamma curve, and dither.
// MASK_IMAGE adds the mask's image. MASK_EDGES, which needs MASK_IMAGE, adds the edges too.
#include "render/constants.h"

// Triangular noise, -1..1.
layout(binding = 6) uniform sampler2D dither;
// How much of the signal is hidden.
layout(binding = 7) uniform sampler2D mask;

// The signal is scale * pow(light, exponent) - offset; or, below `knee`, slope * light.
layout(location = 8) uniform vec3 curve;
layout(location = 9) uniform vec2 toe;
// Light that is added to black: x times this screen's share of the screens that shine here, plus y.
layout(location = 10) uniform vec2 lift;
// The widths of the left, top, right and bottom edges' masks and blends, in shares of the picture.
layout(location = 11) uniform vec4 hidden;
layout(location = 12) uniform vec4 feather;
layout(location = 13) uniform vec4 blend;

in vec2 in_picture;
in vec2 on_wall;
layout(location = 0) out vec4 colour;

// The product of the four sides' ramps. The ramps of two screens that face each other sum to one.
float edge_ramps(vec4 t) {
	t = clamp(t, 0.0, 1.0);
	t = t * t * (3.0 - 2.0 * t);
	return t.x * t.y * t.z * t.w;
}

// The light that this screen is to give is the picture's times x, plus y.
vec2 screen_gain() {
	vec2 gain = vec2(1.0, lift.x + lift.y);
#ifdef MASK_EDGES
	vec4 inside = vec4(in_picture, 1.0 - in_picture);
	// An edge is feathered over one pixel at least, centred on it, which antialiases it.
	vec4 width = max(feather, fwidth(in_picture).xyxy);
	float shown = edge_ramps((inside - hidden - 0.5 * feather) / width + 0.5);
	vec4 across = mix(inside / blend, vec4(1), equal(blend, vec4(0)));
	vec2 share = mix(vec2(1), vec2(0.5), lessThan(min(across.xy, across.zw), vec2(1)));
	gain = shown * vec2(edge_ramps(across), lift.x * share.x * share.y + lift.y);
#endif
#ifdef MASK_IMAGE
	gain *= pow(1.0 - textureLod(mask, in_picture, 0.0).r, 1.0 / curve.y);
#endif
	return gain;
}

void write_light(vec3 light) {
	vec3 curved = curve.x * pow(light, vec3(curve.y)) - curve.z;
	vec3 signal = mix(curved, toe.x * light, lessThan(light, vec3(toe.y)));
	// One code value of noise, which fades out so that black stays black.
	float noise = texelFetch(dither, ivec2(gl_FragCoord.xy) & (DITHER_SIDE - 1), 0).r;
	colour = vec4(signal + noise * min(signal, 1.0 / 255.0), 1.0);
}
