// Keeps the trails, on either path. Reads the accumulation buffer and clears it, and reads and
// writes the trails.
#include "sim/murmuration/accumulation.glsl"

layout(std430, binding = 2) buffer Trails { float trails[]; };
// Whether the last frame kept the trails, which are stale if it did not.
layout(location = 0) uniform bool trails_valid;

// Returns a pixel's count in the accumulation buffer, and leaves it at 0.
float take_cover(int index) {
	uint covered = accumulation[index];
	if (covered != 0u) {
		accumulation[index] = 0u;
	}
	return float(covered);
}

// Adds this frame's cover to a pixel's trail, and returns the trail. `trails` must be above 0.
float update_trail(int index, float cover, float elapsed) {
	// A long gap between frames says nothing of where birds have been.
	float old = trails[index];
	float trail = trails_valid ? old * exp(-elapsed / p.trails) +
			cover * (1.0 - exp(-min(elapsed, 0.1) / p.trails))
		: cover;
	trail = trail < 0.01 ? 0.0 : trail;
	if (trail != old) {
		trails[index] = trail;
	}
	return trail;
}
