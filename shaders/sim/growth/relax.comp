// Reads the old nodes and the tips; writes the fresh nodes: heat spreads, and warm nodes move.
// Each warm node may also claim an edge, to split or flip: see claims.glsl.
// TIPPED and SPLICING are `source` and `splicing`, as constants, so that each variant is small.
#include "lib/items.glsl"
#include "sim/growth/claims.glsl"
#include "sim/growth/crowding.glsl"
#include "sim/growth/mesh.glsl"

layout(std430, binding = 6) buffer Crowd { int crowd[]; };

// The share of a difference in heat that crosses an edge in a step is one over this.
const int INSULATION = 16;
// The share of what a node lacks that a source gives it in a step.
const float KINDLING = 0.2;
const float SPRING = 0.3;
const float BENDING = 0.7;
const float MOMENTUM = 0.88;
// A tip holds skin only this near, in edges. If it drew a new node back to where that node's
// parent is, the same edge would be split without end.
const float GRIP = 0.3;
// How far a source may slide over its tip in a step, in edges.
const float SLIDE = 0.06;
// A branch leaves another by an edge that is split sooner, so that no web forms between them.
const float CROTCH = 2.0;
// A smaller pool runs out before its rim has ruffled, so it spends more on the rim.
const float FRILLY_NODES = 14000.0;

// The same amount, with the sign changed, as the neighbour works out.
int flow_from(int theirs, int ours) {
	return sign(theirs - ours) * (abs(theirs - ours) / INSULATION);
}

// A sheet that is only stretched would fall back if its tips let go.
bool holds_skin(uint tip) {
	return plant.tips[tip].wake != 0u && (plant.tips[tip].ended == 0.0 || !SPLICING);
}

bool is_source(uint node) {
	uint owner = old[node].owner;
	return holds_skin(owner) && plant.tips[owner].node == node;
}

// The nearest point on a tip's axis, and how far along that is from the tail, in metres.
vec4 on_axis(uint tip, vec3 at) {
	vec3 tail = plant.tips[tip].tail;
	vec3 axis = plant.tips[tip].at - tail;
	float along = dot(at - tail, unit(axis));
	return vec4(tail + unit(axis) * clamp(along, 0.0, length(axis)), along);
}

float gap_to(uint tip, vec3 at) {
	return holds_skin(tip) ? distance(at, on_axis(tip, at).xyz) - plant.tips[tip].radius : 1e9;
}

struct Survey {
	vec3 middle, spring, normal, warmer;
	// To the middle of its two neighbours along the rim.
	vec3 hem;
	float curve;
	uint owner;
	// The edge that is most overstretched, and by what factor.
	uint slot;
	float stretch;
	bool on_rim;
};

Survey survey(uint node, Node self, uint size) {
	Survey found = Survey(vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), 0.0, self.owner, 0u, 0.0, false);
	float gap = gap_to(self.owner, self.at);
	uint last = ring_at(node, size, size - 1u);
	vec3 before = last == NONE ? vec3(0) : old[last].at - self.at;
	float count = 0.0;
	for (uint slot = 0u; slot < size; slot++) {
		uint index = ring_at(node, size, slot);
		if (index == NONE) {
			found.on_rim = true;
			found.hem = 0.5 * (before + old[ring_at(node, size, slot + 1u)].at - self.at);
			before = vec3(0);
			continue;
		}
		Node other = old[index];
		vec3 edge = other.at - self.at;
		found.middle += edge;
		found.spring += edge - SPACING * s.edge * unit(edge);
		found.normal += cross(before, edge);
		found.warmer += edge * float(max(other.heat - self.heat, 0)) / FULL_HEAT;
		found.curve += other.curve;
		before = edge;
		count++;

		float stretch = length(edge) / s.edge;
		if (other.owner != self.owner && TIPPED) {
			float thin = 1.0 - smoothstep(0.3, 0.7, plant.tips[self.owner].radius / s.edge);
			stretch *= is_source(index) && is_source(node) ? mix(1.0, CROTCH, thin) : 1.0;
			float theirs = gap_to(other.owner, self.at);
			found.owner = theirs < gap ? other.owner : found.owner;
			gap = min(theirs, gap);
		}
		found.slot = stretch > found.stretch ? slot : found.slot;
		found.stretch = max(stretch, found.stretch);
	}
	found.middle /= count;
	found.spring /= count;
	found.curve /= count;
	found.normal = unit(found.normal / (s.edge * s.edge));
	return found;
}

// Springs, bending and crowding, for skin that no tip holds.
vec3 drift(uint node, Node self, Survey found) {
	vec3 normal = found.normal;
	if (TIPPED) {
		return 3.0 * SPRING * found.middle + 0.08 * found.warmer;
	}
	vec3 push = SPRING * found.spring;
	push += found.on_rim ? 0.035 * found.hem : 0.04 * (found.middle - normal * dot(found.middle, normal));
	push += BENDING * p.stiffness * (self.curve - found.curve) * normal;
	vec3 away = vec3(0, 0.3 * p.light, 0) - 4.0 * p.avoidance * crowding(self.at, 0.04);
	away.y += 6.0 * (1.0 - smoothstep(0.0, 0.05, self.at.y));
	push += 1e-4 * s.edge * (normal * dot(away, normal) + 0.3 * away);
	// The fresh copy still holds the step before last.
	return push + MOMENTUM * (self.at - fresh[node].at);
}

// Lays a node on its tip: a ball that leaves a tube. True if it is on the leading half of that.
bool shape(uint node, inout Node self, Survey found, float mobility) {
	Tip tip = plant.tips[self.owner];
	float thick = smoothstep(0.4, 1.2, tip.radius / s.edge);
	if (tip.node == node) {
		// After a fork it eases across a thick tip, or it would fold the skin in its way.
		vec3 from = unit(self.at - tip.at);
		float most = SPLICING ? mix(2.0, SLIDE * s.edge / tip.radius, thick) : 2.0;
		vec3 way = unit(mix(from, tip.heading, min(most / max(distance(from, tip.heading), 1e-6), 1.0)));
		self.at = mix(self.at, tip.at + tip.radius * way, SPLICING ? mix(0.25, 1.0, thick) : 0.05);
		self.normal = pack_normal(way);
		wood[node].xyz = mix(self.at, self.at - tip.radius * way, p.turgor);
		return true;
	}
	vec4 axis = on_axis(self.owner, self.at);
	float gap = distance(self.at, axis.xyz) - tip.radius;
	bool leading = axis.w > distance(tip.at, tip.tail) - 0.6 * s.edge;
	if (axis.w <= 0.0 || (leading ? gap : abs(gap)) > GRIP * s.edge) {
		return false;
	}
	// Round a twig there are too few nodes for springs, and each stays where it was spliced.
	vec3 sliding = found.middle - found.normal * dot(found.middle, found.normal);
	self.at += SPRING * mobility * thick * p.turgor * sliding;
	axis = on_axis(self.owner, self.at);
	vec3 spread = found.normal - tip.heading * dot(found.normal, tip.heading);
	vec3 outward = unit(unit(self.at - axis.xyz) + 0.15 * (1.0 - thick) * spread);
	float hold = gap < 0.0 ? 0.5 : 0.4 * p.turgor;
	self.at = mix(self.at, axis.xyz + tip.radius * outward, hold);
	self.normal = pack_normal(unit(mix(found.normal, outward, p.turgor)));
	wood[node].xyz = mix(self.at, axis.xyz, p.turgor);
	return leading;
}

// How many more neighbours a node has than suits it. The gap at the rim counts as two.
int surplus(uint node) {
	int size = int(ring_size(node));
	if (TIPPED && is_source(node)) {
		float around = TAU * plant.tips[old[node].owner].radius / (SPACING * s.edge);
		return size - int(clamp(around, 4.0, 6.0));
	}
	return size - (ring_find(node, NONE) < RING_MAX ? 5 : 6);
}

// Whether turning an edge to join the other two corners evens the mesh out, and folds nothing.
bool is_worth_flipping(uvec4 d) {
	if (any(equal(d, uvec4(NONE))) || min(ring_size(d.x), ring_size(d.y)) < 5u ||
		max(ring_size(d.z), ring_size(d.w)) >= RING_MAX - 2u) {
		return false;
	}
	if (surplus(d.x) + surplus(d.y) - surplus(d.z) - surplus(d.w) < 3) {
		return false;
	}
	vec3 a = old[d.x].at, b = old[d.y].at, c = old[d.z].at, e = old[d.w].at;
	vec3 was = unit(unpack_normal(old[d.z].normal) + unpack_normal(old[d.w].normal));
	vec3 one = unit(cross(e - a, c - a) / (s.edge * s.edge));
	vec3 two = unit(cross(c - b, e - b) / (s.edge * s.edge));
	return distance(c, e) < 0.95 * s.edge && min(dot(one, was), dot(two, was)) > 0.2 &&
		d.z != d.w && ring_find(d.z, d.w) == RING_MAX;
}

bool has_room(uint node) {
	return node == NONE || ring_size(node) < RING_MAX;
}

uint plan_for(uint node, Survey found, uint size, float warmth) {
	uint state = hash(s.key, node);
	bool swells = found.stretch > 0.5 && random(state) < p.swelling * DT * warmth;
	// Loose skin is stretched in passing, as it buckles.
	float too_long = !TIPPED ? 1.3 : 1.0;
	bool spare = plant.count[1u - s.side] < s.capacity;
	// The rim itself outgrows what lies behind it.
	float frill = p.frill * sqrt(clamp(FRILLY_NODES / float(s.capacity), 1.0, 3.0));
	if (swells && found.on_rim && found.stretch < too_long && random(state) < frill) {
		found.slot = (ring_find(node, NONE) + 1u) % size;
	}
	if ((found.stretch > too_long || swells) && spare) {
		uvec4 d = diamond(node, found.slot);
		if (has_room(d.z) && has_room(d.w)) {
			uint priority = 256u + uint(clamp(found.stretch * 256.0, 0.0, 767.0));
			return priority << INDEX_BITS | PLAN_SPLIT | found.slot;
		}
	}
	uint slot = uint(random(state) * float(size));
	uint priority = 1u + (hash(state) & 127u);
	return is_worth_flipping(diamond(node, slot)) ? priority << INDEX_BITS | PLAN_FLIP | slot : 0u;
}

void claim(uint node, uint plan) {
	claims[node].plan = plan;
	uvec4 d = diamond(node, plan & PLAN_SLOT);
	for (int i = 0; i < 4; i++) {
		if (d[i] != NONE) {
			atomicMax(claims[d[i]].best, claim_of(node, plan));
		}
	}
}

// Keeps the crowd and the bounds up to date.
void report(inout Node self) {
	ivec3 place = clamp(ivec3(in_box(self.at) * float(CELLS)), 0, CELLS - 1);
	uint cell = uint((place.z * CELLS + place.y) * CELLS + place.x);
	if (cell != self.cell) {
		atomicAdd(crowd[cell], 1);
		if (self.cell != NONE) {
			atomicAdd(crowd[self.cell], -1);
		}
		self.cell = cell;
	}
	ivec3 extent = ivec3(vec3(self.at.y, length(self.at.xz), -self.at.y) / BOUNDS_UNIT);
	for (int i = 0; i < 3; i++) {
		if (extent[i] > plant.bounds[i]) {
			atomicMax(plant.bounds[i], extent[i]);
		}
	}
}

void main() {
	uint node = item_index();
	if (node >= plant.count[1u - s.side]) {
		return;
	}
	Node self = old[node];
	uint size = ring_size(node);
	int heat = self.heat;
	bool on_rim = false;
	for (uint slot = 0u; slot < size; slot++) {
		uint other = ring_at(node, size, slot);
		on_rim = on_rim || other == NONE;
		heat += other == NONE ? 0 : flow_from(old[other].heat, self.heat);
	}
	heat -= int(ceil(float(heat) * p.cooling * DT));

	float warmth = float(heat) / FULL_HEAT;
	float mobility = p.annealing > 0.0 ? smoothstep(0.2, 1.0, warmth / p.annealing) : 1.0;
	bool pulls = TIPPED && is_source(node);
	bool kindled = !TIPPED && on_rim && s.rewound == 0.0 && plant.count[1u - s.side] < s.capacity;
	bool moves = (mobility > 0.0 || pulls) && !(TIPPED && on_rim);
	if (moves) {
		Survey found = survey(node, self, size);
		self.owner = pulls ? self.owner : found.owner;
		float slack = TIPPED ? 1.0 - p.turgor : 1.0;
		if (slack > 0.0 && !pulls) {
			vec3 move = slack * mobility * drift(node, self, found);
			move *= min(1.0, 0.3 * s.edge / max(length(move), 1e-12) + float(!SPLICING));
			self.at += move;
			wood[node].xyz += move;
			self.normal = pack_normal(found.normal);
		}
		if (TIPPED && holds_skin(self.owner)) {
			kindled = shape(node, self, found, mobility);
		}
		uint plan = SPLICING ? plan_for(node, found, size, warmth) : 0u;
		if (plan != 0u) {
			claim(node, plan);
		}
	}
	if (kindled && p.warmth > 0.0) {
		heat += int(KINDLING * max(p.warmth * FULL_HEAT - float(heat), 0.0));
		wood[node].w = seconds();
	}
	// Read again, since a Mali has too few registers to hold them meanwhile.
	self.curve = old[node].curve;
	self.cell = old[node].cell;
	if (moves || self.cell == NONE) {
		report(self);
	}
	self.heat = heat;
	fresh[node] = self;
}
