// Steers boids and predators clear of walls and obstacles. Positions are in px.
#include "sim/boids/boids.glsl"

layout(binding = 0) uniform sampler2D obstacle_distances;

// The distance to the nearest wall or obstacle. It is negative inside one.
float obstacle_distance(vec2 at) {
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
	float near = 1.0 - obstacle_distance(at) / clearance;
	if (near <= 0.0) {
		return vec2(0);
	}
	const vec2 PROBE = vec2(BOIDS_OBSTACLE_PROBE, 0);
	vec2 away = unit(vec2(obstacle_distance(at + PROBE) - obstacle_distance(at - PROBE),
		obstacle_distance(at + PROBE.yx) - obstacle_distance(at - PROBE.yx)));
	near = min(near, BOIDS_OBSTACLE_NEARNESS_MAX);
	float approach = max(-dot(forward, away), 0.0);
	vec2 along = unit(forward - away * dot(forward, away));
	float repulsion = near * near * near * BOIDS_OBSTACLE_REPULSION;
	return near * (away * (approach + repulsion) + along * approach);
}
