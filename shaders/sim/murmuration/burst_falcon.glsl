// Each burst brings a falcon of its own, which dives straight through the flock and is gone.
#include "sim/murmuration/view.glsl"

// In flock sizes: how far from its prey the falcon appears, and how far it flies in a second.
const float DIVE_LEAD = 0.3;
const float DIVE_SPEED = 1.0;
// The falcon chooses its prey among this many birds.
const uint PREY_CANDIDATES = 48u;

// True from the step after a burst until that burst's shockwave is over.
bool has_burst_falcon(int slot) {
	return shockwaves.slots[slot].z > 0.0;
}

// The falcon dives across the picture, at the bird that is seen nearest to the burst's place.
BurstFalcon launch_burst_falcon(vec2 place) {
	View view = view_at(1.0);
	vec3 ray = view_ray(view, place);
	uint prey = 0u;
	float best = -2.0;
	for (uint id = 0u; id < min(PREY_CANDIDATES, u.agents); id++) {
		float nearness = dot(unit(scene.samples[id].position.xyz - view.eye), ray);
		prey = nearness > best ? id : prey;
		best = max(best, nearness);
	}
	// It dives towards the flock's centre, so that it cuts through many birds.
	vec3 inward = scene.flocks[flock_of(prey)].centre.xyz - scene.samples[prey].position.xyz;
	vec3 at = scene.samples[prey].position.xyz + (p.pointer_force == 0.0 ? 0.6 : 0.1) * inward;
	float side = dot(inward, view.axes[0]);
	vec3 dive = normalize(view.axes[0] * (side < 0.0 ? -1.0 : 1.0) - 0.55 * view.axes[1]);
	return BurstFalcon(vec4(at - dive * DIVE_LEAD * u.size, 0), vec4(dive, 0),
		vec4(scene.samples[prey].velocity.xyz + dive * DIVE_SPEED * u.size, 0));
}

void move_burst_falcon(int slot) {
	if (has_burst_falcon(slot)) {
		scene.burst_falcons[slot].position += scene.burst_falcons[slot].velocity * DT;
	} else if (shockwaves.slots[slot].w > 0.0) {
		scene.burst_falcons[slot] = launch_burst_falcon(shockwaves.slots[slot].xy);
	}
}
