// Hides how few nodes a thick branch has. Reads a node's neighbours, and blends its normal with
// theirs. Where two branches meet, it also fills the crease, which would show as a row of teeth.
#include "sim/growth/deform.glsl"

// Branches are smoothed from the first of these radii, and fully at the second, in edges.
const vec2 SMOOTHED_RADII = vec2(0.25, 0.8);
// The weights of the neighbours' mean normal, and of their mean place in a crease.
const float NORMAL_BLEND = 0.85;
const float CREASE_FILL = 0.9;

void smooth_skin(uint node, inout Deformed shown, inout vec3 normal) {
	float radius = distance(current[node].at, wood[node].xyz);
	float weight = smoothstep(SMOOTHED_RADII.x, SMOOTHED_RADII.y, radius / u.edge);
	if (weight == 0.0) {
		return;
	}
	float girth = shown.radius / radius;
	vec3 places = vec3(0), normals = vec3(0);
	uint size = ring_size(node);
	for (uint slot = 0u; slot < size; slot++) {
		uint other = rings[ring_start(node) + slot];
		other = other == NO_NODE ? node : other;
		places += mix(wood[other].xyz, current[other].at, girth);
		normals += unpack_normal(current[other].normal);
	}
	normal = unit(mix(normal, normals / float(size), NORMAL_BLEND * weight));
	vec3 to_mean = places / float(size) - mix(wood[node].xyz, current[node].at, girth);
	shown.at += CREASE_FILL * weight * max(dot(to_mean, normal), 0.0) * normal;
}
