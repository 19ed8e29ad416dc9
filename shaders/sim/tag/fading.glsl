// Says how fast the trails fade on the raster path, and how much a frame adds. Reads ink's factors.
#include "sim/ink/factors.glsl"

// Agents are not drawn apart from their trails, so a `trail_strength` under 1 shortens those.
float shortened(float share_kept) {
	return pow(max(share_kept, 1e-9), 1.0 / clamp(p.trail_strength, 1e-3, 1.0));
}

// The share of the trails that this frame keeps.
float trails_kept() {
	return shortened(factors.fading.x);
}

// The share of its own light that this frame adds. The agents' part of the light is whole at once,
// both in the first frame and after a long gap. `has_trails` is 0 in the first frame, and then 1.
float trails_added(float has_trails) {
	float trailing = 1.0 - shortened(1.0 - factors.fading.y);
	return mix(trailing, 1.0 - has_trails * trails_kept(), 1.0 / (1.0 + p.trail_strength));
}
