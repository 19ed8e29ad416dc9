// The rings that bursts send through the picture: see sim/shocks.h.

const int SHOCKS_MAX = 4;
const float SHOCK_SECONDS = 1.5;

layout(std140, binding = 4) uniform Shocks {
	// The place, 0..1; the age in seconds; the power, which is 0 for an empty slot.
	vec4 slots[SHOCKS_MAX];
	// Test this first, so that a calm picture pays for nothing else.
	bool any;
} shocks;

// In px: a ring's radius at its birth, how far it travels, and its half width at first and at last.
const float SHOCK_START = 90.0;
const float SHOCK_REACH = 900.0;
const vec2 SHOCK_WIDTH = vec2(46, 80);
// The flash at its birth: its radius in px, and the seconds that it takes to fade.
const vec2 SHOCK_FLASH = vec2(240, 0.08);

struct Swell {
	// Outward, and 1 on the crest of a new ring.
	vec2 lens;
	// The same, for moving agents. It fades sooner, or bursts would herd them all to the edges.
	vec2 push;
	// Inward, wherever a ring has passed.
	vec2 wake;
	// Of the ring, and of the flash within it.
	float light;
};

// How far through its life a shock is. `blend` is the canvas's in a draw, and 1 in a step.
float shock_progress(vec4 shock, float blend) {
	return max(shock.z + (blend - 1.0) * DT, 0.0) / SHOCK_SECONDS;
}

// At a place, 0..1, in a picture of `world` px. Rings slow and widen as they fade.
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
			mix(SHOCK_WIDTH.y, SHOCK_WIDTH.x, left);
		float height = shock.w * left * exp(-across * across);
		swell.lens += unit(away) * height;
		swell.push += unit(away) * square(height * left);
		swell.wake -= unit(away) * shock.w * left * clamp(-0.25 * across - 0.5, 0.0, 1.0);
		swell.light += height + shock.w * exp(-dot(away, away) / square(SHOCK_FLASH.x) -
			(1.0 - left) * SHOCK_SECONDS / SHOCK_FLASH.y);
	}
	return swell;
}
