// Draws the birds and the falcons. Reads them and the camera, and adds how much of each pixel they
// cover to the accumulation buffer. A far bird is a soft dot of the area that it shows. A near bird
// is a silhouette of tapered limbs.
#include "lib/coverage.glsl"
#include "lib/teams.glsl"
#include "sim/murmuration/accumulation.glsl"
#include "sim/murmuration/sighting.glsl"
#include "sim/murmuration/silhouette.glsl"

void draw_limb(Limb limb, float strength) {
	vec3 widths = limb.widths;
	float widest = max(widths.x, max(widths.y, widths.z));
	vec2 extent = 0.5 * limb.span * abs(limb.axis) + widest * abs(limb.axis.yx) + 0.7;
	ivec2 low = max(ivec2(ceil(limb.middle - extent - 0.5)), 0);
	ivec2 high = min(ivec2(floor(limb.middle + extent - 0.5)), canvas.size - 1);
	for (int y = low.y + team_lane(); y <= high.y; y += team_size()) {
		for (int x = low.x; x <= high.x; x++) {
			vec2 offset = vec2(x, y) + 0.5 - limb.middle;
			float along = dot(offset, limb.axis);
			float t = clamp(2.0 * along / limb.span, -1.0, 1.0);
			float width = widths.y + 0.5 * t * (widths.z - widths.x) +
				t * t * (0.5 * (widths.x + widths.z) - widths.y);
			accumulate(ivec2(x, y), strength * band_coverage(along, 0.5 * limb.span) *
				band_coverage(cross2(limb.axis, offset), width));
		}
	}
}

void main() {
	Bird bird;
	Sighting seen;
	View view = view_at(canvas.blend);
	if (!bird_at(team_index(), bird) || !sight(bird, view, vec2(canvas.size), 1.0, seen)) {
		return;
	}
	float near = smoothstep(DOT_SPAN.x, DOT_SPAN.y, seen.span);
	if (near < 1.0 && team_lane() == 0) {
		float area = shown_area(bird, seen) * seen.span * seen.span;
		draw_dot(seen.at, area * seen.strength * (1.0 - near));
	}
	if (near > 0.0) {
		Pose pose = pose_of(bird.wing_phase, bird.effort);
		mat3x2 frame = silhouette_frame(seen, view);
		for (int i = 0; i < LIMBS; i++) {
			draw_limb(silhouette_limb(i, pose, seen.at, frame, seen.span), seen.strength * near);
		}
	}
}
