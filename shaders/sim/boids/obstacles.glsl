// Walls and obstacles. Positions are in px.
#include "sim/boids/boids.glsl"

layout(binding = 0) uniform sampler2D obstacle_distances;

// To the nearest of them; negative inside.
float clear_distance(vec2 at) {
	float distance = u.has_obstacles ? textureLod(obstacle_distances, at / u.world, 0.0).r : 1e4;
	if (p.edges == EDGES_WALLS) {
		vec2 inside = min(at, u.world - at);
		distance = min(distance, min(inside.x, inside.y));
	}
	return distance;
}

// Steering, up to about 1, that turns an agent along an obstacle and then away from it.
vec2 avoidance(vec2 at, vec2 forward, float clearance) {
	if (!u.has_obstacles && p.edges == EDGES_WRAP) {
		return vec2(0);
	}
	float near = 1.0 - clear_distance(at) / clearance;
	if (near <= 0.0) {
		return vec2(0);
	}
	const vec2 PROBE = vec2(5, 0);
	vec2 away = unit(vec2(clear_distance(at + PROBE) - clear_distance(at - PROBE),
		clear_distance(at + PROBE.yx) - clear_distance(at - PROBE.yx)));
	near = min(near, 1.5);
	float approach = max(-dot(forward, away), 0.0);
	vec2 along = unit(forward - away * dot(forward, away));
	return near * (away * (approach + near * near * near * 0.5) + along * approach);
}
