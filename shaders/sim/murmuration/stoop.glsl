// Each burst brings a falcon of its own, which stoops straight through the flock and is gone.
#include "sim/murmuration/view.glsl"

// In flock sizes: how far from its prey it appears, and how far it flies in a second.
const float STOOP_LEAD = 0.3;
const float STOOP_PACE = 1.0;
// The birds that it chooses among.
const uint STOOP_SCOUTS = 48u;

// A stoop is smaller round a camera inside the flock, or it would clear every bird from view.
float stoop_size() {
	return p.camera == CAMERA_INSIDE ? 0.3 * u.size : u.size;
}

// From the survey after its burst until the shock is over.
bool is_stooping(int slot) {
	return shocks.slots[slot].z > 0.0;
}

// It dives across the picture, at the bird that is seen nearest to the burst.
Stoop first_stoop(vec2 place) {
	View view = view_at(1.0);
	vec3 ray = view_ray(view, place);
	uint prey = 0u;
	float best = -2.0;
	for (uint id = 0u; id < min(STOOP_SCOUTS, u.agents); id++) {
		float nearness = dot(unit(scene.scouts[id].position.xyz - view.eye), ray);
		prey = nearness > best ? id : prey;
		best = max(best, nearness);
	}
	// Towards the flock's middle, so that it cuts through many birds.
	vec3 inward = scene.flocks[flock_of(prey)].centre.xyz - scene.scouts[prey].position.xyz;
	vec3 at = scene.scouts[prey].position.xyz + (p.pointer_force == 0.0 ? 0.6 : 0.1) * inward;
	float side = dot(inward, view.axes[0]);
	vec3 dive = normalize(view.axes[0] * (side < 0.0 ? -1.0 : 1.0) - 0.55 * view.axes[1]);
	return Stoop(vec4(at - dive * STOOP_LEAD * u.size, 0), vec4(dive, 0),
		vec4(scene.scouts[prey].velocity.xyz + dive * STOOP_PACE * u.size, 0));
}

void advance_stoop(int slot) {
	if (is_stooping(slot)) {
		scene.stoops[slot].position += scene.stoops[slot].velocity * DT;
	} else if (shocks.slots[slot].w > 0.0) {
		scene.stoops[slot] = first_stoop(shocks.slots[slot].xy);
	}
}
