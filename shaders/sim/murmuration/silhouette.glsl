// Draws a near bird as a silhouette of tapered limbs, as part of splat.comp. Adds how much of each
// pixel they cover to the accumulation buffer.
#include "lib/coverage.glsl"
#include "lib/teams.glsl"
#include "sim/murmuration/accumulation.glsl"

// A strip from `from` to `to`. Its half width is `widths.x` at first, `y` halfway and `z` at last.
// Those are shares of `chord`, its width seen flat, or of `girth`, its least width from any side.
void draw_limb(vec2 from, vec2 to, vec2 chord, float girth, vec3 widths, float strength) {
	float span = max(distance(from, to), 1e-3);
	vec2 axis = (to - from) / span;
	float breadth = max(abs(cross2(axis, chord)), girth);
	widths *= breadth;
	// A limb that is seen end on still has its thickness. The extra length also hides the joints.
	span += girth * widths.y / breadth;
	vec2 middle = 0.5 * (from + to);
	float widest = max(widths.x, max(widths.y, widths.z));
	vec2 extent = 0.5 * span * abs(axis) + widest * abs(axis.yx) + 0.7;
	ivec2 low = max(ivec2(ceil(middle - extent - 0.5)), 0);
	ivec2 high = min(ivec2(floor(middle + extent - 0.5)), canvas.size - 1);
	for (int y = low.y + team_lane(); y <= high.y; y += team_size()) {
		for (int x = low.x; x <= high.x; x++) {
			vec2 offset = vec2(x, y) + 0.5 - middle;
			float along = dot(offset, axis);
			float t = clamp(2.0 * along / span, -1.0, 1.0);
			float width = widths.y + 0.5 * t * (widths.z - widths.x) +
				t * t * (0.5 * (widths.x + widths.z) - widths.y);
			accumulate(ivec2(x, y), strength * band_coverage(along, 0.5 * span) *
				band_coverage(cross2(axis, offset), width));
		}
	}
}

// The six limbs are the two inner wings, the two outer wings, the body and the tail.
// `frame` takes the bird's own right, up and forward, in wingspans, to pixels.
void draw_silhouette(
	vec2 at, mat3x2 frame, float span, float wing_phase, float effort, float strength) {
	float beat = TAU * wing_phase;
	vec2 arm = direction(mix(0.08, 0.15 + 0.75 * sin(beat), effort));
	vec2 hand = direction(mix(-0.06, 0.95 * sin(beat - 0.7), effort));
	// The outer wing sweeps back on the upstroke.
	float sweep = 0.1 + 0.09 * effort * max(cos(beat), 0.0);
	for (int limb = 0; limb < 6; limb++) {
		float side = (limb & 1) == 0 ? 1.0 : -1.0;
		vec3 wrist = vec3(0.21 * arm * vec2(side, 1), 0.04);
		vec3 from = vec3(0, 0, 0.01);
		vec3 to = wrist;
		vec3 widths = vec3(0.11, 0.105, 0.095);
		vec2 chord = frame[2];
		float girth = 0.09;
		if (limb == 4) {
			from = vec3(0, 0, 0.27);
			to = vec3(0, 0, -0.2);
			widths = vec3(0.0, 0.066, 0.014);
			girth = 1.0;
		} else if (limb == 5) {
			from = vec3(0, 0, -0.12);
			to = vec3(0, 0, -0.29);
			widths = vec3(0.03, 0.04, 0.06);
			chord = frame[0];
			girth = 0.3;
		} else if (limb >= 2) {
			from = wrist * 0.94;
			to = wrist + vec3(0.29 * hand * vec2(side, 1), -sweep);
			widths = vec3(0.1, 0.068, 0.0);
		}
		draw_limb(at + frame * from, at + frame * to, chord, girth * span, widths, strength);
	}
}
