// Blends a deck's layers into one picture, from the bottom layer up.
// Reads each layer's canvas and glow. Writes linear light, with each layer's look applied but its
// highlights not yet rolled off, and in alpha how much of the layers' subjects is at the pixel.
#include "lib/pixels.glsl"
#include "render/constants.h"
#include "render/look.glsl"

layout(binding = 0) uniform sampler2D pictures[LAYERS_MAX];
layout(binding = 4) uniform sampler2D glows[LAYERS_MAX];
layout(rgba16f, binding = 0) writeonly uniform image2D composite;

layout(location = 0) uniform vec4 looks[LAYERS_MAX];
layout(location = 4) uniform int blends[LAYERS_MAX];
layout(location = 8) uniform float opacities[LAYERS_MAX];
layout(location = 12) uniform int layer_count;

// A little less than the largest 16-bit float.
const float STORABLE_MAX = 60000.0;

vec4 blend(vec4 below, vec4 above, int mode) {
	if (mode == COMPOSITE_NORMAL) {
		return above;
	}
	vec3 light = below.rgb + above.rgb;
	if (mode == COMPOSITE_SCREEN) {
		// Light beyond white simply adds, or two highlights would darken each other.
		light -= min(below.rgb, 1.0) * min(above.rgb, 1.0);
	} else if (mode == COMPOSITE_MULTIPLY) {
		light = below.rgb * above.rgb;
	}
	return vec4(light, below.a + above.a);
}

vec4 add_layer(vec4 below, sampler2D picture, sampler2D glow, int layer, vec2 at) {
	// A layer that cannot be seen costs no reads, and cannot pass a NaN on.
	if (layer >= layer_count || opacities[layer] == 0.0) {
		return below;
	}
	vec4 sharp = textureLod(picture, at, 0.0);
	vec3 light = add_glow(sharp.rgb, textureLod(glow, at, 0.0).rgb, looks[layer]);
	vec4 above = vec4(light * vignette_at(at, looks[layer]), sharp.a);
	return mix(below, blend(below, above, blends[layer]), opacities[layer]);
}

void main() {
	ivec2 size = imageSize(composite);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec2 at = (vec2(pixel_index()) + 0.5) / vec2(size);
	// An array of samplers takes only a constant index, so this cannot be a loop.
	vec4 sum = add_layer(vec4(0), pictures[0], glows[0], 0, at);
	sum = add_layer(sum, pictures[1], glows[1], 1, at);
	sum = add_layer(sum, pictures[2], glows[2], 2, at);
	sum = add_layer(sum, pictures[3], glows[3], 3, at);
	imageStore(composite, pixel_index(), min(sum, STORABLE_MAX));
}
