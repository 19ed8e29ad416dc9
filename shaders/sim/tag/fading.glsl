// Says how fast the trails in the raster path's detail fade. Reads ink's factors.
#include "sim/ink/factors.glsl"

// The share of the detail that this frame keeps, and the share of its own light that it adds. The
// detail cannot show agents apart from their trails, so a `trail_strength` under 1 shortens them.
vec2 detail_fading() {
	vec2 left = vec2(factors.fading.x, 1.0 - factors.fading.y);
	left = pow(max(left, 1e-9), vec2(1.0 / clamp(p.trail_strength, 1e-3, 1.0)));
	return vec2(left.x, 1.0 - left.y);
}
