// Prepares the look for present_raster.frag: one small picture for all the decks. Reads each deck's
// glow and cover. Writes the light that the glows add, and in alpha the factor for the vignette.
// With these, a pixel that has no detail comes out as compose.glsl would make it.
#define SMALL_PICTURES
#include "lib/pixels.glsl"
#include "render/grade.glsl"

layout(rgba16f, binding = 0) writeonly uniform image2D look_image;

vec4 deck_look(sampler2D cover, sampler2D blurred, vec4 look, vec2 at) {
	vec3 glow = textureLod(blurred, at, 0.0).rgb;
	vec4 peaks = textureLod(cover, at, 0.0);
	Finish exact = finish(vec3(peaks.g), glow, look, vignette_at(at, look));
	Finish graded = finish_typical(vec3(peaks.b), blurred, look);
	float factor = exact.scale / graded.scale;
	vec3 added = glow * (look.y * exact.scale) + (exact.white - factor * graded.white);
	return vec4(master * max(added, 0.0), factor);
}

void main() {
	ivec2 size = imageSize(look_image);
	if (outside(pixel_index(), size)) {
		return;
	}
	vec2 at = (vec2(pixel_index()) + 0.5) / vec2(size);
	vec4 glow = textureLod(glows[0], at, 0.0);
	vec4 look = deck_look(covers[0], glows[0], looks[0], at);
	vec4 next_glow = textureLod(glows[1], at, 0.0);
	float incoming = incoming_share(GRADED_DENSITY_GAIN * (next_glow.a - glow.a));
	if (incoming > 0.0) {
		look = mix(look, deck_look(covers[1], glows[1], looks[1], at), incoming);
	}
	// The first steps of the plain screen's gamma curve are taken here, where they cost nothing.
	imageStore(look_image, pixel_index(), SRGB_FIT_SCALE * (look + vec4(vec3(SRGB_FIT_LIFT), 0.0)));
}
