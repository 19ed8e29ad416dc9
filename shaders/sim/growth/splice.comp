// Carries out the plans that are left, no two of which share a node, and wipes the claims.
// The prefix sum gives each split its own node from the pool, whatever the order of threads.
// A pool takes many seconds to fill, so fewer than one node in sixty splits in a step.
// Traffic: Old, 0.05 lines each.
// Traffic: Fresh, 0.05 lines each.
// Traffic: Wood, 0.05 lines each.
#include "lib/items.glsl"
#include "sim/growth/claims.glsl"
#include "sim/growth/mesh.glsl"

layout(std430, binding = 7) readonly buffer Splices { uint splices_before[]; };

void ring_replace(uint node, uint neighbour, uint with) {
	rings[ring_start(node) + ring_find(node, neighbour)] = with;
}

void ring_insert(uint node, uint after, uint neighbour) {
	if (node == NONE) {
		return;
	}
	uint size = ring_size(node);
	uint place = ring_find(node, after) + 1u;
	for (uint slot = size; slot > place; slot--) {
		rings[ring_start(node) + slot] = rings[ring_start(node) + slot - 1u];
	}
	rings[ring_start(node) + place] = neighbour;
	rings[ring_start(node) - 1u] = size + 1u;
}

void ring_remove(uint node, uint neighbour) {
	uint size = ring_size(node);
	for (uint slot = ring_find(node, neighbour) + 1u; slot < size; slot++) {
		rings[ring_start(node) + slot - 1u] = rings[ring_start(node) + slot];
	}
	rings[ring_start(node) - 1u] = size - 1u;
}

void flip(uvec4 d) {
	ring_remove(d.x, d.y);
	ring_remove(d.y, d.x);
	ring_insert(d.z, d.x, d.w);
	ring_insert(d.w, d.y, d.z);
}

void split(uvec4 d, uint middle) {
	ring_replace(d.x, d.y, middle);
	ring_replace(d.y, d.x, middle);
	ring_insert(d.z, d.x, middle);
	ring_insert(d.w, d.y, middle);
	uvec4 ring = d.yzxw;
	for (int i = 0; i < 4; i++) {
		rings[ring_start(middle) + uint(i)] = ring[i];
	}
	rings[ring_start(middle) - 1u] = 4u;

	Node a = fresh[d.x];
	Node b = fresh[d.y];
	// The new node's heat comes out of its parents'.
	fresh[d.x].heat = a.heat - a.heat / 3;
	fresh[d.y].heat = b.heat - b.heat / 3;
	vec3 normal = unit(unpack_normal(a.normal) + unpack_normal(b.normal));
	Node born = Node(0.5 * (a.at + b.at), a.heat / 3 + b.heat / 3, pack_normal(normal),
		a.heat >= b.heat ? a.owner : b.owner, 0.5 * (a.curve + b.curve), NONE);
	fresh[middle] = born;
	born.at = 0.5 * (old[d.x].at + old[d.y].at);
	old[middle] = born;
	wood[middle] = 0.5 * (wood[d.x] + wood[d.y]);
}

void main() {
	uint node = item_index();
	uint count = plant.count[1u - s.side];
	if (node == 0u) {
		uint added = min(splices_before[s.capacity], s.capacity - count);
		plant.count[s.side] = count + added;
		plant.last_growth = added > 0u ? int(s.now) : plant.last_growth;
	}
	if (node >= count) {
		return;
	}
	Claim claim = claims[node];
	if (claim.best == 0u) {
		return;
	}
	claims[node] = Claim(0u, 0u);
	if ((claim.plan & PLAN_FLIP) != 0u) {
		flip(diamond(node, claim.plan & PLAN_SLOT));
	} else if (claim.plan != 0u && count + splices_before[node] < s.capacity) {
		split(diamond(node, claim.plan & PLAN_SLOT), count + splices_before[node]);
	}
}
