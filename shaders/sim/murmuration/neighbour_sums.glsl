// Sums what a bird sees of its neighbours, however they were found.
#include "sim/murmuration/murmuration.glsl"

// Sums are integers, with this count for 1, so that their order does not matter.
const float FIXED_POINT = 4096.0;

// The sums over the neighbours that a bird sees.
struct Neighbours {
	// Unit vectors to the neighbours that it draws towards, and how many there are.
	ivec4 bearings;
	// The velocities, less its own, of those that it matches, and how many there are.
	ivec4 velocities;
	// Unit vectors to those that are too close, each weighted by how close.
	ivec3 pressure;
	// The strongest alarm that it can copy.
	uint alarm;
	// The distance to its farthest neighbour.
	float reach;
	// How many birds the search examined, whether or not they were near enough.
	uint looked_at;
};

ivec3 fixed_point(vec3 v) {
	return ivec3(round(v * FIXED_POINT));
}

vec3 pressure_from(vec3 bearing, float distance, float room) {
	float closeness = max(1.0 - distance / room, 0.0);
	return bearing * closeness * (1.0 + AVOID_STEEPNESS * closeness * closeness);
}

uint alarm_from(Flight other) {
	return other.alarm_age - ALARM_DELAY < ALARM_WINDOW ? other.alarm_strength : 0u;
}

// `bands` says whether to avoid, match and approach this neighbour. It is avoided within `room`.
void add_neighbour(
	inout Neighbours found, Flight other, vec3 offset, vec3 velocity, float room, bvec3 bands) {
	float distance = length(offset);
	vec3 bearing = offset / max(distance, 1e-6);
	if (bands.x) {
		found.pressure += fixed_point(pressure_from(bearing, distance, room));
	}
	if (bands.y) {
		found.velocities += ivec4(fixed_point(other.velocity - velocity), 1);
	}
	if (bands.z) {
		found.bearings += ivec4(fixed_point(bearing), 1);
	}
	found.alarm = max(found.alarm, alarm_from(other));
	found.reach = max(found.reach, distance);
}

// In the nearest model, a bird avoids neighbours within this distance.
float nearest_room() {
	return AVOID_SPACINGS * p.spacing * u.spacing_scale;
}
