// Carries out the edits that remain, no two of which share a node, and clears them. Reads the
// prefix sum of the splits, which gives each split its own new node whatever the order of threads.
// Writes the rings, the new nodes with their wood, and the node count.
#include "lib/items.glsl"
#include "sim/growth/edits.glsl"
#include "sim/growth/mesh.glsl"

layout(std430, binding = 7) readonly buffer Splits { uint splits_before[]; };

void ring_replace(uint node, uint neighbour, uint with) {
	rings[ring_start(node) + ring_find(node, neighbour)] = with;
}

void ring_insert(uint node, uint after, uint neighbour) {
	if (node == NO_NODE) {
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

	Node a = current[d.x];
	Node b = current[d.y];
	// The new node's heat comes out of its parents'.
	current[d.x].heat = a.heat - a.heat / 3;
	current[d.y].heat = b.heat - b.heat / 3;
	vec3 normal = unit(unpack_normal(a.normal) + unpack_normal(b.normal));
	Node born = Node(0.5 * (a.at + b.at), a.heat / 3 + b.heat / 3, pack_normal(normal),
		a.heat >= b.heat ? a.owner : b.owner, 0.5 * (a.curvature + b.curvature), NO_CELL);
	current[middle] = born;
	born.at = 0.5 * (previous[d.x].at + previous[d.y].at);
	previous[middle] = born;
	wood[middle] = 0.5 * (wood[d.x] + wood[d.y]);
}

void main() {
	uint node = item_index();
	uint count = plant.count[1u - u.side];
	if (node == 0u) {
		uint added = min(splits_before[u.nodes_max], max(u.node_limit, count) - count);
		plant.count[u.side] = count + added;
		plant.last_growth = added > 0u ? int(u.now) : plant.last_growth;
	}
	if (node >= count) {
		return;
	}
	Edit edit = edits[node];
	if (edit.lock == 0u) {
		return;
	}
	edits[node] = Edit(0u, 0u);
	if ((edit.request & EDIT_FLIP) != 0u) {
		flip(diamond(node, edit.request & EDIT_SLOT));
	} else if (edit.request != 0u && count + splits_before[node] < u.node_limit) {
		split(diamond(node, edit.request & EDIT_SLOT), count + splits_before[node]);
	}
}
