// The second of ink's passes on the raster path. Reads the sums that the agents have drawn at the
// canvas's size. Fades the trails and adds the sums to them. Writes the local hue and the level of
// the trails to the canvas.
#include "lib/pixels.glsl"
#include "lib/raster.glsl"
#include "sim/ink/colour.glsl"
#include "sim/ink/factors.glsl"

layout(binding = 0) uniform sampler2D ink_sums;

// An agent's sum is spread wider than the agent is drawn. It is given this much weight against the
// trails, so that the agent still has its own hue.
const float FRESH_WEIGHT = 6.0;
// Where there is no ink, this faint sum keeps the hue clear of the palette's background.
const vec2 EMPTY_SUM = 1e-5 * vec2(1.0, 0.6);

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	vec2 fresh = min(texelFetch(ink_sums, pixel, 0).rg, COVERAGE_MAX);
	vec2 trail = update_trail(pixel, fresh, factors.fading);
	vec2 sum = FRESH_WEIGHT * fresh + p.trail_strength * trail + EMPTY_SUM;
	float level = dot(vec2(trail.x, fresh.x), factors.soft_levels);
	if (shockwaves.any) {
		float exposed = level * factors.range;
		add_shockwaves(pixel, exposed, sum);
		level = exposed / factors.range;
	}
	paint_soft(pixel, sqrt(palette(sum.y / sum.x)), min(level, 1.0));
}
