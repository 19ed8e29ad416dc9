// Reads the sums that the agents have drawn, and clears them. Fades the trails and adds the sums to
// them. Writes the canvas.
#include "lib/pixels.glsl"
#include "lib/shockwaves.glsl"
#include "sim/ink/ink.glsl"

// Each pixel's coverage, and its coverage times hue, as two 16-bit floats.
layout(std430, binding = 2) buffer Trails { uint trails[]; };

// The exposed level of a covered pixel, before exposure follows the picture.
const float COVERED = 4.0;
// A shockwave multiplies the level, and adds a little light so that it shows where no agents are.
const vec2 SHOCKWAVE_LIGHT = vec2(4.0, 0.4);
const float SHOCKWAVE_HUE = 0.7;
// Coverage is limited to this, so that it fits a 16-bit float.
const float COVERAGE_MAX = 30000.0;

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	int index = pixel.y * canvas.size.x + pixel.x;
	vec2 fresh = ink_take(pixel);
	fresh *= COVERAGE_MAX / max(fresh.x, COVERAGE_MAX);
	float kept = exp(-canvas.elapsed / max(p.trails, 1e-4));
	vec2 trail = unpackHalf2x16(trails[index]) * kept;
	// After a long gap between frames, the agents are not taken to have stood still throughout.
	trail += fresh * (1.0 - exp(-min(canvas.elapsed, 0.1) / max(p.trails, 1e-4)));
	trails[index] = packHalf2x16(trail.x < 1e-4 ? vec2(0) : trail);

	vec2 sum = fresh + p.trail_strength * trail;
	float exposed = COVERED * sum.x * exposure_gain();
	if (shockwaves.any) {
		vec2 size = vec2(canvas.size);
		vec2 world = size * SHORT_SIDE / min(size.x, size.y);
		float crest = shockwaves_at((vec2(pixel) + 0.5) / size, world, canvas.blend).light;
		exposed += crest * (SHOCKWAVE_LIGHT.x * exposed + SHOCKWAVE_LIGHT.y);
		sum += crest * SHOCKWAVE_LIGHT.y / COVERED * vec2(1.0, SHOCKWAVE_HUE);
	}
	float t = tone(exposed);
	vec3 own = towards(palette(sum.y / max(sum.x, 1e-6)), t);
	// The thickest parts go to the end of the palette, whatever their hue.
	paint(pixel, mix(palette(t), own, p.tint * (1.0 - 0.7 * smoothstep(0.7, 1.0, t))), exposed);
}
