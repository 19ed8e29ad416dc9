// Shades each pixel. Reads the depth buffer, the accumulation buffer and the sky volume. Writes the
// canvas, and clears the accumulation buffer and the depth buffer of the next frame.
#include "lib/pixels.glsl"
#include "sim/growth/accumulation.glsl"
#include "sim/growth/depths.glsl"
#include "sim/growth/surroundings.glsl"

layout(std430, binding = 0) writeonly buffer NextDepths { uint next_depths[]; };
layout(std430, binding = 6) readonly buffer Depths { uint depths[]; };

const int SHADE_TAPS = 10;
// How far round a surface looks for what stands in front of it, in short sides.
const float SHADE_REACH = 0.022;

// Screen-space ambient occlusion, 0..1. Taps come in opposite pairs, so a mere slope gives none.
float ambient_occlusion(ivec2 pixel, float nearness) {
	float reach = SHADE_REACH * float(min(canvas.size.x, canvas.size.y));
	float sum = 0.0;
	for (int i = 0; i < SHADE_TAPS; i++) {
		float far = reach * (float(i) + 1.0) / float(SHADE_TAPS);
		ivec2 offset = ivec2(round(far * direction(2.4 * float(i))));
		ivec2 one = clamp(pixel + offset, ivec2(0), canvas.size - 1);
		ivec2 two = clamp(pixel - offset, ivec2(0), canvas.size - 1);
		vec2 rise = vec2(nearness_of(depths[one.y * canvas.size.x + one.x]),
			nearness_of(depths[two.y * canvas.size.x + two.x])) - nearness;
		rise = clamp(rise, -0.015, 0.04);
		sum += max(rise.x + rise.y, 0.0) / 0.04;
	}
	return min(sum / float(SHADE_TAPS), 1.0);
}

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	int index = pixel.y * canvas.size.x + pixel.x;
	next_depths[index] = 0u;
	uint surface = depths[index];
	float level, glow = 0.0, cover = 0.0;
	if (surface != 0u) {
		vec2 roots = level_and_glow_roots(surface);
		float shading = hollow_shading(ambient_occlusion(pixel, nearness_of(surface)));
		level = LEVEL_MAX * roots.x * roots.x * shading;
		glow = LEVEL_MAX * roots.y * roots.y;
		cover = 1.0;
	} else {
		level = surroundings(view(), vec2(pixel) + 0.5);
	}
	vec3 lines = take_accumulated(index);
	if (lines.x + lines.z > 0.0) {
		float hidden = min(lines.x, 1.0);
		// Wires add up where they crowd. An outline takes the place of what is behind it.
		float weight = p.style == STYLE_WIRE ? 1.0 : 1.0 / max(lines.x, 1.0);
		level = level * (1.0 - hidden) + lines.y * weight;
		glow = glow * (1.0 - hidden) + lines.z * sqrt(weight);
		cover = max(cover, hidden);
	}
	float gain = exposure_gain();
	float exposed = (level + GLOW_LEVEL * glow) * gain;
	paint(pixel, light_of(exposed, glow), (level * cover + GLOW_LEVEL * glow) * gain);
}
