// Projects and lights a node, as a vertex shader would. Reads the nodes and the sky volume.
#include "sim/growth/deform.glsl"
#include "sim/growth/surroundings.glsl"
#include "sim/growth/vertex.glsl"

// A burst's gust spreads this many short sides a second.
const float GUST_SPEED = 0.9;

float lighting(View v, vec3 at, vec3 normal) {
	float seen = textureLod(sky, in_box(at + 0.025 * normal), 0.0).x;
	float open = pow(max(seen, 1e-3), p.occlusion);
	vec3 key = unit(-0.75 * v.right + 0.65 * v.up + 0.35 * v.back);
	vec3 rim = unit(0.8 * v.right + 0.35 * v.up - 0.5 * v.back);
	float lit = square(max(0.75 * dot(normal, key) + 0.25, 0.0)) * mix(0.5, 1.0, open);
	lit += 0.35 * square(max(dot(normal, rim), 0.0)) * open;
	return 0.035 + lit + 0.16 * open * (0.6 + 0.4 * normal.y);
}

float surface_level(View v, vec3 at, vec3 normal) {
	float lit = lighting(v, at, normal);
	return is_background_light() ? 2.6 / (0.35 + 2.2 * lit) : 2.6 * lit;
}

// The pointer and a burst push the plant about in the picture. `freedom` is 0 at its foot, up to 1.
// Returns the offset in pixels, and the glow that goes with it.
vec3 disturb(vec2 pixel, float freedom) {
	float side = picture_side();
	vec2 to_pointer = (vec2(p.pointer_x, p.pointer_y) * picture_size() - pixel) / side;
	float reach = 2.0 * p.pointer_radius / SHORT_SIDE;
	float near = exp(-dot(to_pointer, to_pointer) / square(reach));
	vec2 push = 0.7 * p.pointer_force * near * to_pointer;

	vec2 from_gust = (pixel - u.gust.xy * picture_size()) / side;
	float since = u.gust.z + canvas.blend * DT + 0.12 - length(from_gust) / GUST_SPEED;
	float wave = since > 0.0 ? exp(-2.2 * since) * min(12.0 * since, 1.0) : 0.0;
	push += 0.3 * wave * sin(9.0 * since) * from_gust / (1.0 + 6.0 * length(from_gust));
	push.x += 0.26 * p.lean * freedom;
	return vec3(side * freedom * push, square(wave) + 0.5 * abs(p.pointer_force) * near);
}

// It lights the side of the mesh that `normal` points out of.
Vertex project(View v, uint node, Deformed shown, vec3 normal) {
	vec3 from_middle = shown.at - v.middle;
	float near = dot(from_middle, v.back) / v.size;
	float scale = v.scale * CAMERA_DISTANCE / max(CAMERA_DISTANCE - near, 0.5);
	vec2 across = vec2(dot(from_middle, v.right), -dot(from_middle, v.up));
	vec2 pixel = 0.5 * picture_size() + scale * across;
	vec3 disturbance = disturb(pixel, min(length(shown.at) / (2.0 * v.size), 1.0));

	// This part of the mesh is not wrapped round a branch.
	bool is_flat =
		shown.radius < 0.01 * u.edge && distance(current[node].at, wood[node].xyz) < 0.01 * u.edge;
	float level = surface_level(v, shown.at, normal);
	float clear = exp(-p.haze * max(0.6 - 0.6 * near, 0.0));
	// The plant comes out of the ground, and its first disc melts into it.
	bool rooted = p.source == SOURCE_TIPS && p.splicing != 0;
	clear *= rooted ? smoothstep(-0.002, 0.025, shown.at.y) : 1.0;
	float presence = smoothstep(0.0, 1.0, plant_age()) * (1.0 - smoothstep(0.93, 1.0, u.rewound));
	presence *= u.rewound > 0.0 && p.splicing != 0 ? smoothstep(0.0, 0.5, shown.age) : 1.0;
	bool in_first_disc = is_flat && shown.at.y <= 0.02;
	presence *= rooted ? smoothstep(0.003, 0.007, shown.at.y) * float(!in_first_disc) : 1.0;

	float warmth = float(current[node].heat) / FULL_HEAT;
	float young = wood[node].w > 0.0 ? exp(-max(shown.age, 0.0) / p.afterglow) : 0.0;
	float glow = p.tip_glow * (0.5 * warmth + 0.5 * young) + 0.9 * disturbance.z;
	// A mesh that grows at its rim keeps a pale margin.
	glow += shown.on_rim ? 1.5 * p.tip_glow : 0.0;
	Vertex vertex;
	vertex.at = vec3(pixel + disturbance.xy, clamp(0.5 + 0.25 * near, 0.001, 0.999));
	vertex.radius = is_flat ? 100.0 : shown.radius * scale;
	vertex.level = mix(backdrop_at(pixel), level, clear * presence);
	vertex.glow = glow * clear * presence;
	vertex.presence = presence;
	vertex.clarity = clear * presence;
	return vertex;
}
