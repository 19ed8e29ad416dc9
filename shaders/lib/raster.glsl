// What a system leaves on the raster path: see src/sim/raster.h. Writes the ramp's image and the
// canvas's. The last pass colours each pixel of the screen like this:
//
//     level = detail.r + soft.a
//     root  = ramp(level).rgb + ramp(level).a * soft.rgb
//     light = root * root
//
// `soft` is the canvas, enlarged. Colours are square roots of linear light, in which steps look
// about even. If the detail has a green channel, that is the share of the pixel which shows only
// the backdrop, and which the exposure meter and the health check leave out.
//
// Where the ramp is bright and gives the tint much weight, keep the tint near RASTER_TYPICAL_TINT.
#include "lib/canvas.glsl"

layout(rgba16f, binding = 2) writeonly uniform image2D ramp_image;

// The level, 0..1, that an entry of the ramp stands for. A higher level takes the last entry.
float ramp_level(uint entry) {
	return float(entry) / float(RAMP_SIZE - 1);
}

// Writes one of the ramp's RAMP_SIZE entries. `exposed` is what `paint` would get at this level.
void paint_ramp(uint entry, vec3 root, float tint_weight, float exposed) {
	imageStore(ramp_image, ivec2(entry, 0), vec4(root, tint_weight));
	imageStore(ramp_image, ivec2(entry, 1), vec4(min(exposed, 60000.0)));
}

// Writes one pixel of the canvas.
void paint_soft(ivec2 pixel, vec3 tint, float level) {
	imageStore(canvas_image, pixel, vec4(tint, level));
}

// The gl_Position of a place in the detail's pixels. Its rows run from the top down, as the
// canvas's do, and so does gl_FragCoord.
vec4 detail_position(vec2 pixel) {
	return vec4(pixel * canvas.detail_to_clip - 1.0, 0.0, 1.0);
}
