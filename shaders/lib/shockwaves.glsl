// Reads the shockwaves that bursts send through the picture, and works out their effect at a point.
// See src/sim/shockwaves.h.

layout(std140, binding = BLOCK_SHOCKWAVES) uniform Shockwaves {
	// The place, 0..1; the age in seconds; the power, which is 0 for an empty slot.
	vec4 slots[SHOCKWAVES_MAX];
	// Test this first, so that a picture with no shockwave pays for nothing else.
	bool any;
} shockwaves;

// The flash at a shockwave's birth: its radius in px, and the seconds that it takes to fade.
const float SHOCKWAVE_FLASH_RADIUS = 240.0;
const float SHOCKWAVE_FLASH_SECONDS = 0.08;

// The summed effect of all the shockwaves at one point.
struct ShockwaveEffect {
	// How the picture is bent. It points outward, and has length 1 on the crest of a new ring.
	vec2 lens;
	// How agents are pushed. It fades sooner than `lens`, or bursts would herd them to the edges.
	vec2 push;
	// A pull inward, wherever a ring has passed.
	vec2 wake;
	// The brightness of the ring, and of the flash within it.
	float light;
};

// Returns how far through its life a shockwave is. `blend` is canvas.blend in a draw, and 1 in a
// step.
float shockwave_progress(vec4 shockwave, float blend) {
	return max(shockwave.z + (blend - 1.0) * DT, 0.0) / SHOCKWAVE_SECONDS;
}

// `place` is 0..1 in a picture of `world` px. The rings slow down and widen as they fade.
ShockwaveEffect shockwaves_at(vec2 place, vec2 world, float blend) {
	ShockwaveEffect effect = ShockwaveEffect(vec2(0), vec2(0), vec2(0), 0.0);
	for (int i = 0; i < SHOCKWAVES_MAX; i++) {
		vec4 shockwave = shockwaves.slots[i];
		if (shockwave.w == 0.0) {
			continue;
		}
		float left = 1.0 - shockwave_progress(shockwave, blend);
		vec2 away = (place - shockwave.xy) * world;
		float across = (length(away) - SHOCKWAVE_START - SHOCKWAVE_REACH * (1.0 - left * left)) /
			mix(SHOCKWAVE_LAST_WIDTH, SHOCKWAVE_FIRST_WIDTH, left);
		float height = shockwave.w * left * exp(-across * across);
		effect.lens += unit(away) * height;
		effect.push += unit(away) * square(height * left);
		float behind = (-across - SHOCKWAVE_WAKE_GAP) / SHOCKWAVE_WAKE_RAMP;
		effect.wake -= unit(away) * shockwave.w * left * clamp(behind, 0.0, 1.0);
		effect.light += height + shockwave.w *
			exp(-dot(away, away) / square(SHOCKWAVE_FLASH_RADIUS) -
				(1.0 - left) * SHOCKWAVE_SECONDS / SHOCKWAVE_FLASH_SECONDS);
	}
	return effect;
}
