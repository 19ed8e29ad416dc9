// Where a node is shown, which is not quite where it is simulated: its branch thickens with age,
// the wind bends it, and in the end the plant draws back. `lag` is the number of steps, 0..1, by
// which the moment that is shown lies before the last step.
#include "sim/growth/mesh.glsl"

// Seconds over which young wood fills out, and in which old wood gains half of its thickening.
const float YOUTH = 7.0;
const float MATURITY = 22.0;

// The plant's age as it is shown, in seconds. It runs backwards while the plant draws back.
float shown_time(float lag) {
	float grown = float(plant.last_growth) * DT + YOUTH;
	float back = clamp(u.rewound - lag * DT / p.rewind, 0.0, 1.0);
	// The time since growth stopped is rewound first and fast, as only girth changed during it.
	float now = mix(plant_age() - lag * DT, min(grown, plant_age()), smoothstep(0.0, 0.15, back));
	return now * (1.0 - smoothstep(0.03, 0.97, back));
}

vec3 wind_at(vec3 at, float lag) {
	vec2 phase = u.sway.xy - lag * u.sway.zw;
	float out_far = dot(at, at);
	vec3 bough = vec3(sin(phase.x - 2.0 * at.y + at.z), 0, 0.6 * sin(phase.x + 2.5 * at.x + 1.0));
	vec3 twig = sin(phase.y + 9.0 * at.yzx + 5.0 * at.zxy);
	float root = p.splicing != 0 ? 1.0 : smoothstep(0.0, 0.1, at.y);
	vec3 curls = 0.06 * min(2.0 * length(at), 1.0) * sin(13.0 * at.yzx + 6.0 * at.zxy);
	vec3 combed = at.y * vec3(-0.5 * at.x, 0.05, -0.5 * at.z);
	return root * (p.sway * out_far * (0.016 * bough + 0.006 * out_far * twig) +
		(p.writhe > 0.0 ? p.writhe * curls : -p.writhe * combed));
}

struct Deformed {
	vec3 at;
	// The branch's radius here, or 0 where the mesh is not wrapped round a branch.
	float radius;
	// Seconds since the node was last heated. It is below 0 once the node has been drawn back.
	float age;
	// Whether it is on a rim that grows.
	bool on_rim;
};

vec3 position_of(uint node, float lag) {
	return mix(current[node].at, previous[node].at, lag);
}

Deformed deform(uint node, float lag) {
	vec3 at = position_of(node, lag);
	vec3 offset = current[node].at - wood[node].xyz;
	// A free rim is shown halfway to a smooth curve.
	bool on_rim = p.source == SOURCE_RIM && is_on_rim(node);
	if (on_rim) {
		uvec2 beside = edge_quad(node, ring_find(node, NO_NODE)).zw;
		at = 0.5 * at + 0.25 * (position_of(beside.x, lag) + position_of(beside.y, lag));
	}
	float age = shown_time(lag) - wood[node].w;
	float grown = max(age, 0.0);
	float girth = mix(1.0, 0.25 + 0.75 * smoothstep(-0.1, 1.0, grown / YOUTH), p.sharpness);
	girth *= 1.0 + p.thickening * grown / (grown + MATURITY);
	girth *= u.rewound > 0.0 ? sqrt(smoothstep(0.0, 2.0, age)) : 1.0;
	girth *= p.weight;
	at += offset * (girth - 1.0);
	if (p.splicing == 0) {
		at.y *= 1.0 - smoothstep(0.0, 0.95, u.rewound);
	}
	return Deformed(at + wind_at(at, lag), length(offset) * girth, age, on_rim);
}
