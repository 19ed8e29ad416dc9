// Reads the tips and the skin at each; moves, steers and forks them. Also moves the camera's frame.
// Traffic: Old, 6 lines each.
// Traffic: Rings, 6 lines each.
// Traffic: Wood, 1 line each.
#include "lib/items.glsl"
#include "lib/noise.glsl"
#include "sim/growth/crowding.glsl"
#include "sim/growth/mesh.glsl"
#include "sim/growth/tips.glsl"

// A tip waits while an edge at its source is this many times too long.
const float TAUT = 1.3;
const int WALK_MAX = 40;
const uint STEPS_A_HOP = 14u;
// Successive forks open this far round from each other: the golden angle.
const float PHYLLOTAXIS = 2.39996;
const float FRAMING_SECONDS = 2.5;

void follow_with_camera() {
	vec4 bounds = vec4(plant.bounds[0], plant.bounds[1], plant.bounds[2], 0) * BOUNDS_UNIT;
	vec4 framing = plant.framing[1u - s.side];
	plant.framing[s.side] = s.now == 1u ? bounds : mix(framing, bounds, DT / FRAMING_SECONDS);
}

// The neighbour that lies furthest that way, of those that this tip owns; or else `node`.
uint neighbour_towards(uint node, uint owner, vec3 way) {
	uint size = ring_size(node);
	uint best = node;
	float furthest = -2.0;
	for (uint slot = 0u; slot < size; slot++) {
		uint other = ring_at(node, size, slot);
		if (other != NONE && old[other].owner == owner && ring_find(other, NONE) == RING_MAX) {
			float along = dot(unit(old[other].at - old[node].at), way);
			best = along > furthest ? other : best;
			furthest = max(along, furthest);
		}
	}
	return best;
}

// On a tip that is many edges wide, a source walks to the front. Dragged there, it would draw a
// thread out of the skin. It never steps on `taken`.
uint walk_to_front(uint tip, uint owner, uint taken) {
	float radius = plant.tips[tip].radius;
	vec3 front = plant.tips[tip].at + radius * plant.tips[tip].heading;
	uint node = plant.tips[tip].node;
	for (int hop = 0; hop < WALK_MAX && radius > s.edge && p.splicing != 0; hop++) {
		uint next = neighbour_towards(node, owner, unit(front - old[node].at));
		if (next == taken || distance(old[next].at, front) >= distance(old[node].at, front)) {
			break;
		}
		node = next;
	}
	plant.tips[tip].node = node;
	return node;
}

bool is_taut(uint node) {
	uint size = ring_size(node);
	float longest = 0.0;
	for (uint slot = 0u; slot < size; slot++) {
		uint other = ring_at(node, size, slot);
		longest = other == NONE ? longest : max(longest, distance(old[other].at, old[node].at));
	}
	return longest > TAUT * s.edge;
}

vec3 flattened(vec3 v, float amount) {
	return vec3(v.xy, v.z * (1.0 - amount));
}

void steer(inout Tip tip, uint index, float stride) {
	// Thin branches turn more sharply than thick ones.
	float scale = reach_of(tip.vigour);
	float row = float(hash(s.life_key, index) & 63u);
	float along = 6.0 * tip.left / scale + float(tip.vigour & 63u);
	vec3 wander = vec3(noise(vec2(along, row)), noise(vec2(along, row + 21.0)),
		noise(vec2(along, row + 42.0))) - 0.5;
	float slender = 1.0 - scale / p.reach;
	float rise = p.light >= 0.0 ? p.light : mix(1.0, p.light, smoothstep(0.35, 0.7, slender));
	vec3 pull = 7.0 * p.gnarl * wander + vec3(0, rise, 0);
	// The stem rights itself, whatever its branches do.
	pull.y += 25.0 * (1.0 - smoothstep(0.0, 0.12, slender)) * p.turgor;
	pull -= 5.0 * min(3.0 * slender, 1.0) * p.avoidance * crowding(tip.at + 0.04 * tip.heading, 0.07);
	pull.y += 8.0 * (1.0 - smoothstep(0.0, 0.12, tip.at.y));
	pull.z -= p.flatness * (12.0 * tip.heading.z + 40.0 * tip.at.z);
	tip.heading = unit(tip.heading + stride / scale * (pull - tip.heading * dot(pull, tip.heading)));
}

// Returns the new tip, or NONE if there is no node for it yet.
uint fork(uint index) {
	Tip tip = plant.tips[index];
	uint state = hash(s.life_key + index, tip.vigour);
	vec3 across = unit(cross(tip.heading, tip.side + 0.01 * random_direction(state)));
	vec2 turn = direction(PHYLLOTAXIS + 1.2 * (random(state) - 0.5));
	vec3 side = flattened(turn.x * cross(across, tip.heading) + turn.y * across, 0.97 * p.flatness);
	side = unit(side - tip.heading * dot(side, tip.heading));
	uint node = neighbour_towards(tip.node, index, side);
	if (node == tip.node) {
		plant.tips[index].left = 0.2 * s.edge;
		return NONE;
	}
	float share = float(tip.share) / float(tip.vigour);
	float angle = radians(p.fork_angle) * (0.75 + 0.5 * random(state));
	Tip child = plant.tips[index];
	vec2 away = direction(angle * (1.0 - share));
	child.heading = away.x * tip.heading + away.y * side;
	child.side = side;
	child.node = node;
	child.vigour = tip.share;
	child.wake = s.now + 1u;
	child.hops = uint(p.roam * reach_of(tip.vigour) / (p.reach * SPACING * s.edge));
	// A thick one that started smaller than its parent would be buried in it.
	child.radius = mix(girth_of(child.vigour), tip.radius, clamp(tip.radius / s.edge, 0.4, 1.0));
	// A twig is thinner than an edge is long, so it starts where its node is.
	child.at = tip.radius < 0.6 * s.edge && p.splicing != 0 ? wood[node].xyz : tip.at;
	child.tail = child.at - 0.01 * s.edge * child.heading;
	plan_fork(child, state);
	plant.tips[index + tip.vigour - tip.share] = child;

	away = direction(angle * share);
	tip.heading = away.x * tip.heading - away.y * side;
	tip.side = side;
	tip.vigour -= tip.share;
	plan_fork(tip, state);
	plant.tips[index].heading = tip.heading;
	plant.tips[index].left = tip.left;
	plant.tips[index].side = tip.side;
	plant.tips[index].vigour = tip.vigour;
	plant.tips[index].share = tip.share;
	return index + tip.vigour;
}

void roam(uint index, bool splicing) {
	Tip tip = plant.tips[index];
	if (tip.hops > 0u && s.now % STEPS_A_HOP == 0u) {
		vec3 way = splicing ? tip.side : unit(vec3(tip.side.x, 0, tip.side.z));
		plant.tips[index].node = neighbour_towards(tip.node, index, way);
		tip.hops--;
	}
	// Across a fixed sheet the whole tip goes along, and so stays above its source.
	if (tip.hops > 0u && !splicing) {
		float inside = 1.0 - smoothstep(0.6, 0.8, length(tip.at.xz) / p.base);
		tip.at.xz += inside * 0.8 * SPACING * s.edge / float(STEPS_A_HOP) * unit(tip.side.xz);
		tip.hops = inside < 0.5 ? 0u : tip.hops;
		plant.tips[index].at = tip.at;
	}
	plant.tips[index].hops = tip.hops;
}

void advance(uint index) {
	Tip tip = plant.tips[index];
	// Twigs slow down, so that the crown fills out at leisure.
	float pace = 0.45 + 0.55 * sqrt(reach_of(tip.vigour) / p.reach);
	float stride = min(1.3 * pace * p.speed * DT, 0.2 * s.edge);
	steer(tip, index, stride);
	tip.at += stride * tip.heading;
	tip.radius = mix(tip.radius, girth_of(tip.vigour), min(0.6 * stride / tip.radius, 1.0));
	plant.tips[index].at = tip.at;
	plant.tips[index].heading = tip.heading;
	plant.tips[index].radius = tip.radius;
	plant.tips[index].left = tip.left - stride;
	vec3 behind = plant.tips[index].tail - tip.at;
	plant.tips[index].tail =
		tip.at + behind * min(1.0, (0.6 * tip.radius + 1.2 * s.edge) / length(behind));
	atomicMax(plant.last_growth, int(s.now));
}

void main() {
	uint index = item_index();
	if (index == 0u) {
		follow_with_camera();
	}
	// A slot that is being filled in this pass reads as free, or as not yet awake.
	uint wake = index < s.tips ? plant.tips[index].wake : 0u;
	if (wake == 0u || wake > s.now || plant.tips[index].ended > 0.0) {
		return;
	}
	bool splicing = p.splicing != 0;
	// Each part reads the tip afresh, since a Mali has too few registers to hold all of it.
	roam(index, splicing);
	if (p.warmth > 0.0 && !(splicing && is_taut(plant.tips[index].node))) {
		advance(index);
	}
	Tip tip = plant.tips[index];
	bool starved = splicing && plant.count[1u - s.side] >= s.capacity;
	uint child = NONE;
	if (starved || s.rewound > 0.0 || (tip.left <= 0.0 && tip.share == 0u)) {
		plant.tips[index].ended = seconds();
	} else if (tip.left <= 0.0) {
		child = fork(index);
	}
	// From memory, since a Pi has too few registers to hold both tips meanwhile.
	if (child != NONE) {
		uint node = walk_to_front(child, index, tip.node);
		walk_to_front(index, index, node);
		old[node].owner = child;
	}
}
