// Reads the sums that the agents have drawn, and clears them. Fades the trails and adds the sums to
// them. Writes the canvas.
#include "lib/pixels.glsl"
#include "sim/ink/colour.glsl"
#include "sim/ink/ink.glsl"

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	vec2 fresh = ink_take(pixel);
	fresh *= COVERAGE_MAX / max(fresh.x, COVERAGE_MAX);
	vec2 sum = fresh + p.trail_strength * update_trail(pixel, fresh, trail_fading());
	float exposed = INK_COVERED * sum.x * exposure_gain();
	if (shockwaves.any) {
		add_shockwaves(pixel, exposed, sum);
	}
	float t = tone(exposed);
	vec3 own = towards(palette(sum.y / max(sum.x, 1e-6)), t);
	paint(pixel, mix(palette(t), own, ink_tint(t)), exposed);
}
