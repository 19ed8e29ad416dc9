// Paints the sky, the land, and the birds in front. Reads the sky texture, and the accumulation
// buffer, which it clears. Reads and writes the trails. Writes the canvas.
#define NOISE_TEXTURE
#include "lib/canvas.glsl"
#include "lib/pixels.glsl"
#include "sim/murmuration/accumulation.glsl"
#include "sim/murmuration/landscape.glsl"

layout(std430, binding = 2) buffer Trails { float trails[]; };
// Whether the last frame kept the trails, which are stale if it did not.
layout(location = 0) uniform bool trails_valid;

// The optical depth of one layer of bird.
const float OPACITY = 6.0;
// With long trails, the weights of a pixel's trail and of the birds that cover it in this frame.
const vec2 TRAIL_SHARES = vec2(2.0, 0.3);

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	int index = pixel.y * canvas.size.x + pixel.x;
	uint covered = accumulation[index];
	if (covered != 0u) {
		accumulation[index] = 0u;
	}
	float cover = float(covered);
	if (p.trails > 0.0) {
		// A long gap between frames says nothing of where birds have been.
		float old = trails[index];
		float trail = trails_valid ? old * exp(-canvas.elapsed / p.trails) +
				cover * (1.0 - exp(-min(canvas.elapsed, 0.1) / p.trails))
			: cover;
		trail = trail < 0.01 ? 0.0 : trail;
		if (trail != old) {
			trails[index] = trail;
		}
		cover = mix(cover, dot(TRAIL_SHARES, vec2(trail, cover)), p.trails / (p.trails + 0.15));
	}
	float exposed = OPACITY * cover / ACCUMULATION_UNIT * exposure_gain();
	if (p.sky == SKY_PLAIN) {
		paint(pixel, palette(tone(exposed)), exposed);
		return;
	}
	vec3 behind = landscape((vec2(pixel) + 0.5) / vec2(canvas.size));
	paint(pixel, mix(palette(1.0), behind, exp(-pow(exposed + 1e-9, p.contrast))), exposed);
}
