// Reads the shockwaves that bursts send through the picture, and works out their effect at a point.
// See src/sim/shocks.h.

layout(std140, binding = BLOCK_SHOCKS) uniform Shocks {
	// The place, 0..1; the age in seconds; the power, which is 0 for an empty slot.
	vec4 slots[SHOCKS_MAX];
	// Test this first, so that a picture with no shockwave pays for nothing else.
	bool any;
} shocks;

// The flash at a shockwave's birth: its radius in px, and the seconds that it takes to fade.
const float SHOCK_FLASH_RADIUS = 240.0;
const float SHOCK_FLASH_SECONDS = 0.08;

// The summed effect of all the shockwaves at one point.
struct Swell {
	// How the picture is bent. It points outward, and has length 1 on the crest of a new ring.
	vec2 lens;
	// How agents are pushed. It fades sooner than `lens`, or bursts would herd them to the edges.
	vec2 push;
	// A pull inward, wherever a ring has passed.
	vec2 wake;
	// The brightness of the ring, and of the flash within it.
	float light;
};

// Returns how far through its life a shockwave is. `blend` is canvas.blend in a draw, and 1 in a step.
float shock_progress(vec4 shock, float blend) {
	return max(shock.z + (blend - 1.0) * DT, 0.0) / SHOCK_SECONDS;
}

// `place` is 0..1 in a picture of `world` px. The rings slow down and widen as they fade.
Swell swell_at(vec2 place, vec2 world, float blend) {
	Swell swell = Swell(vec2(0), vec2(0), vec2(0), 0.0);
	for (int i = 0; i < SHOCKS_MAX; i++) {
		vec4 shock = shocks.slots[i];
		if (shock.w == 0.0) {
			continue;
		}
		float left = 1.0 - shock_progress(shock, blend);
		vec2 away = (place - shock.xy) * world;
		float across = (length(away) - SHOCK_START - SHOCK_REACH * (1.0 - left * left)) /
			mix(SHOCK_LAST_WIDTH, SHOCK_FIRST_WIDTH, left);
		float height = shock.w * left * exp(-across * across);
		swell.lens += unit(away) * height;
		swell.push += unit(away) * square(height * left);
		swell.wake -= unit(away) * shock.w * left *
			clamp(-1.0 / SHOCK_WAKE_RAMP * across - SHOCK_WAKE_GAP / SHOCK_WAKE_RAMP, 0.0, 1.0);
		swell.light += height + shock.w * exp(-dot(away, away) / square(SHOCK_FLASH_RADIUS) -
			(1.0 - left) * SHOCK_SECONDS / SHOCK_FLASH_SECONDS);
	}
	return swell;
}
