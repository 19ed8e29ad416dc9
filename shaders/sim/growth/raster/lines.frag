// Blends a wire or an outline over the detail. Its opacity falls with the exact distance from the
// line, so a twig that is thinner than the samples are apart stays whole as it moves.
#include "sim/growth/constants.h"

// A point on the line, in pixels. Drivers differ in which one, but it moves only along the line.
in vec2 on_line;
// The level, the opacity on the line itself, and how much the profile bulges, 0..1.
centroid in vec3 profile;
layout(location = 0) out vec4 detail;

void main() {
	vec2 by_x = dFdx(on_line), by_y = dFdy(on_line);
	// Each points along the line, in the way in which its own coordinate grows.
	vec2 along = unit(by_x.x > by_y.y ? by_x : by_y);
	float cover = max(1.0 - abs(cross2(along, gl_FragCoord.xy - on_line)) / LINE_REACH, 0.0);
	float opacity = profile.y * cover / (1.0 - profile.z + profile.z * cover);
	detail = vec4(profile.x * opacity, 0, 0, opacity);
}
