// Spreads heat through the mesh, and moves the warm nodes. Reads the previous nodes, the tips and
// the density. Writes the current nodes, their wood, the cell counts and the plant's bounds. Each
// warm node may also request an edit: see edits.glsl.
// TIPPED and SPLICING are `source` and `splicing` as constants, so that each variant is small.
#include "lib/items.glsl"
#include "sim/growth/crowding.glsl"
#include "sim/growth/edits.glsl"
#include "sim/growth/mesh.glsl"

layout(std430, binding = 6) buffer CellCounts { int cell_counts[]; };

// The share of the heat that a node lacks that a source gives it in a step.
const float HEATING = 0.2;
// A tip holds only nodes that are this near, in edges. If it drew a new node back to where that
// node's parent is, the same edge would be split without end.
const float GRIP = 0.3;
// How far a source may slide over its tip in a step, in edges.
const float SLIDE = 0.06;
// An edge between two thin tips counts as this much longer, so that no web forms between them.
const float FORK_STRETCH = 2.0;
// With fewer nodes than this, more of them go to the rim, or they would run out before it ruffles.
const float FRILLY_NODES = 14000.0;
// How fast a node of a free rim slides towards the midpoint of its neighbours along the rim.
const float RIM_SMOOTHING = 0.035;

// The heat that flows in from a neighbour. The neighbour works out exactly the opposite amount.
int flow_from(int theirs, int ours) {
	return sign(theirs - ours) * (abs(theirs - ours) / INSULATION);
}

// Without splicing, a tip holds on after it has ended, or the stretched mesh would fall back.
bool holds_mesh(uint tip) {
	return plant.tips[tip].wake != 0u && (plant.tips[tip].ended == 0.0 || !SPLICING);
}

bool is_source(uint node) {
	uint owner = previous[node].owner;
	return holds_mesh(owner) && plant.tips[owner].node == node;
}

// The nearest point on a tip's axis, and how far along that is from the tail, in metres.
vec4 on_axis(uint tip, vec3 at) {
	vec3 tail = plant.tips[tip].tail;
	vec3 axis = plant.tips[tip].at - tail;
	float along = dot(at - tail, unit(axis));
	return vec4(tail + unit(axis) * clamp(along, 0.0, length(axis)), along);
}

float gap_to(uint tip, vec3 at) {
	return holds_mesh(tip) ? distance(at, on_axis(tip, at).xyz) - plant.tips[tip].radius : 1e9;
}

// What a node finds by going round its ring.
struct Neighbourhood {
	// The offset to its neighbours' mean, the springs' pull, its normal, and the way to more heat.
	vec3 middle, spring, normal, warmer;
	// The offset to the midpoint of its two neighbours along the rim.
	vec3 along_rim;
	// Its neighbours' mean curvature.
	float curvature;
	// The nearest of the tips that it and its neighbours follow.
	uint owner;
	// The edge that is most overstretched, and by what factor.
	uint slot;
	float stretch;
	bool on_rim;
};

Neighbourhood scan_ring(uint node, Node self, uint size) {
	Neighbourhood found =
		Neighbourhood(vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), 0.0, self.owner, 0u, 0.0, false);
	float gap = gap_to(self.owner, self.at);
	uint last = ring_at(node, size, size - 1u);
	vec3 before = last == NO_NODE ? vec3(0) : previous[last].at - self.at;
	float count = 0.0;
	for (uint slot = 0u; slot < size; slot++) {
		uint index = ring_at(node, size, slot);
		if (index == NO_NODE) {
			found.on_rim = true;
			uint next = ring_at(node, size, slot + 1u);
			found.along_rim = 0.5 * (before + previous[next].at - self.at);
			before = vec3(0);
			continue;
		}
		Node other = previous[index];
		vec3 edge = other.at - self.at;
		found.middle += edge;
		found.spring += edge - REST_LENGTH * u.edge * unit(edge);
		found.normal += cross(before, edge);
		found.warmer += edge * float(max(other.heat - self.heat, 0)) / FULL_HEAT;
		found.curvature += other.curvature;
		before = edge;
		count++;

		float stretch = length(edge) / u.edge;
		if (other.owner != self.owner && TIPPED) {
			float thin = 1.0 - smoothstep(0.3, 0.7, plant.tips[self.owner].radius / u.edge);
			stretch *= is_source(index) && is_source(node) ? mix(1.0, FORK_STRETCH, thin) : 1.0;
			float theirs = gap_to(other.owner, self.at);
			found.owner = theirs < gap ? other.owner : found.owner;
			gap = min(theirs, gap);
		}
		found.slot = stretch > found.stretch ? slot : found.slot;
		found.stretch = max(stretch, found.stretch);
	}
	found.middle /= count;
	found.spring /= count;
	found.curvature /= count;
	found.normal = unit(found.normal / (u.edge * u.edge));
	return found;
}

// How far springs, bending and crowding move a node that no tip holds.
vec3 free_motion(uint node, Node self, Neighbourhood found) {
	vec3 normal = found.normal;
	if (TIPPED) {
		return STRETCH_STIFFNESS * EDGE_SPRING * found.middle + WARMTH_PULL * found.warmer;
	}
	vec3 push = EDGE_SPRING * found.spring;
	vec3 sideways = found.middle - normal * dot(found.middle, normal);
	push += found.on_rim ? RIM_SMOOTHING * found.along_rim : SMOOTHING * sideways;
	push += BENDING * p.stiffness * (self.curvature - found.curvature) * normal;
	vec3 away = vec3(0, 0.3 * p.light, 0) - 4.0 * p.avoidance * crowding(self.at, 0.04);
	away.y += 6.0 * (1.0 - smoothstep(0.0, RIM_HEIGHT, self.at.y));
	push += 1e-4 * u.edge * (normal * dot(away, normal) + 0.3 * away);
	// The buffer of current nodes still holds the step before last.
	return push + MOMENTUM * (self.at - current[node].at);
}

// Moves a node on to the surface of its tip. Returns whether it is on the tip's leading half.
bool fit_to_tip(uint node, inout Node self, Neighbourhood found, float mobility) {
	Tip tip = plant.tips[self.owner];
	float thick = smoothstep(0.4, 1.2, tip.radius / u.edge);
	if (tip.node == node) {
		// After a fork, a source eases across a thick tip, or it would fold the mesh in its way.
		vec3 from = unit(self.at - tip.at);
		float most = SPLICING ? mix(2.0, SLIDE * u.edge / tip.radius, thick) : 2.0;
		float turn = min(most / max(distance(from, tip.heading), 1e-6), 1.0);
		vec3 way = unit(mix(from, tip.heading, turn));
		self.at = mix(self.at, tip.at + tip.radius * way, SPLICING ? mix(0.25, 1.0, thick) : 0.05);
		self.normal = pack_normal(way);
		wood[node].xyz = mix(self.at, self.at - tip.radius * way, p.turgor);
		return true;
	}
	vec4 axis = on_axis(self.owner, self.at);
	float gap = distance(self.at, axis.xyz) - tip.radius;
	bool leading = axis.w > distance(tip.at, tip.tail) - 0.6 * u.edge;
	if (axis.w <= 0.0 || (leading ? gap : abs(gap)) > GRIP * u.edge) {
		return false;
	}
	// Round a twig there are too few nodes for springs, and each stays where it was spliced.
	vec3 sliding = found.middle - found.normal * dot(found.middle, found.normal);
	self.at += EDGE_SPRING * mobility * thick * p.turgor * sliding;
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
		float around = TAU * plant.tips[previous[node].owner].radius / (REST_LENGTH * u.edge);
		return size - int(clamp(around, 4.0, 6.0));
	}
	return size - (is_on_rim(node) ? 5 : 6);
}

// Whether turning an edge to join the other two corners evens the mesh out, and folds nothing.
bool is_worth_flipping(uvec4 d) {
	if (any(equal(d, uvec4(NO_NODE))) || min(ring_size(d.x), ring_size(d.y)) < 5u ||
		max(ring_size(d.z), ring_size(d.w)) >= RING_MAX - 2u) {
		return false;
	}
	if (surplus(d.x) + surplus(d.y) - surplus(d.z) - surplus(d.w) < 3) {
		return false;
	}
	vec3 a = previous[d.x].at, b = previous[d.y].at, c = previous[d.z].at, e = previous[d.w].at;
	vec3 was = unit(unpack_normal(previous[d.z].normal) + unpack_normal(previous[d.w].normal));
	vec3 one = unit(cross(e - a, c - a) / (u.edge * u.edge));
	vec3 two = unit(cross(c - b, e - b) / (u.edge * u.edge));
	return distance(c, e) < 0.95 * u.edge && min(dot(one, was), dot(two, was)) > 0.2 &&
		d.z != d.w && ring_find(d.z, d.w) == RING_MAX;
}

bool has_room(uint node) {
	return node == NO_NODE || ring_size(node) < RING_MAX;
}

// The edit that a node asks for, or 0. Splits outrank flips, and the longest edges come first.
uint choose_edit(uint node, Neighbourhood found, uint size, float warmth) {
	uint state = hash(u.key, node);
	bool swells = found.stretch > 0.5 && random(state) < p.swelling * DT * warmth;
	// A mesh with a free rim stretches for a moment as it buckles, so its edges may be longer.
	float too_long = !TIPPED ? 1.3 : 1.0;
	// The rim itself outgrows what lies behind it.
	float frill = p.frill * sqrt(clamp(FRILLY_NODES / float(u.nodes_max), 1.0, 3.0));
	if (swells && found.on_rim && found.stretch < too_long && random(state) < frill) {
		found.slot = (ring_find(node, NO_NODE) + 1u) % size;
	}
	if ((found.stretch > too_long || swells) && !is_out_of_nodes()) {
		uvec4 d = diamond(node, found.slot);
		if (has_room(d.z) && has_room(d.w)) {
			uint priority = 256u + uint(clamp(found.stretch * 256.0, 0.0, 767.0));
			return priority << NODE_INDEX_BITS | EDIT_SPLIT | found.slot;
		}
	}
	uint slot = uint(random(state) * float(size));
	uint priority = 1u + (hash(state) & 127u);
	bool flips = is_worth_flipping(diamond(node, slot));
	return flips ? priority << NODE_INDEX_BITS | EDIT_FLIP | slot : 0u;
}

void request_edit(uint node, uint request) {
	edits[node].request = request;
	uvec4 d = diamond(node, request & EDIT_SLOT);
	for (int i = 0; i < 4; i++) {
		if (d[i] != NO_NODE) {
			atomicMax(edits[d[i]].lock, bid_of(node, request));
		}
	}
}

// Keeps the cell counts and the plant's bounds up to date with a node's position.
void record_position(inout Node self) {
	uint cell = uint(cell_index(ivec3(in_box(self.at) * float(DENSITY_CELLS))));
	if (cell != self.cell) {
		atomicAdd(cell_counts[cell], 1);
		if (self.cell != NO_CELL) {
			atomicAdd(cell_counts[self.cell], -1);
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
	if (node >= plant.count[1u - u.side]) {
		return;
	}
	Node self = previous[node];
	uint size = ring_size(node);
	int heat = self.heat;
	bool on_rim = false;
	for (uint slot = 0u; slot < size; slot++) {
		uint other = ring_at(node, size, slot);
		on_rim = on_rim || other == NO_NODE;
		heat += other == NO_NODE ? 0 : flow_from(previous[other].heat, self.heat);
	}
	heat -= int(ceil(float(heat) * p.cooling * DT));

	float warmth = float(heat) / FULL_HEAT;
	float mobility = p.annealing > 0.0 ? smoothstep(0.2, 1.0, warmth / p.annealing) : 1.0;
	bool pulls = TIPPED && is_source(node);
	bool heated = !TIPPED && on_rim && u.rewound == 0.0 && !is_out_of_nodes();
	bool moves = (mobility > 0.0 || pulls) && !(TIPPED && on_rim);
	if (moves) {
		Neighbourhood found = scan_ring(node, self, size);
		self.owner = pulls ? self.owner : found.owner;
		float slack = TIPPED ? 1.0 - p.turgor : 1.0;
		if (slack > 0.0 && !pulls) {
			vec3 move = slack * mobility * free_motion(node, self, found);
			move *= min(1.0, MOVE_MAX * u.edge / max(length(move), 1e-12) + float(!SPLICING));
			self.at += move;
			wood[node].xyz += move;
			self.normal = pack_normal(found.normal);
		}
		if (TIPPED && holds_mesh(self.owner)) {
			heated = fit_to_tip(node, self, found, mobility);
		}
		uint request = SPLICING ? choose_edit(node, found, size, warmth) : 0u;
		if (request != 0u) {
			request_edit(node, request);
		}
	}
	if (heated && p.warmth > 0.0) {
		heat += int(HEATING * max(p.warmth * FULL_HEAT - float(heat), 0.0));
		wood[node].w = seconds();
	}
	// These are read again, because a Mali has too few registers to hold them meanwhile.
	self.curvature = previous[node].curvature;
	self.cell = previous[node].cell;
	if (moves || self.cell == NO_CELL) {
		record_position(self);
	}
	self.heat = heat;
	current[node] = self;
}
