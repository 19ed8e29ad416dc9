/* Growth's rules for one node, written plainly, and the check of a mesh: see growth_reference.h. */
#include "growth_reference.h"

static int slot_of(const struct ring *ring, uint32_t node) {
	for (uint32_t i = 0; i < ring->count; i++) {
		if (ring->nodes[i] == node) {
			return (int)i;
		}
	}
	return -1;
}

/* The node that is `by` slots round a ring from `slot`. */
static uint32_t ring_at(const struct ring *ring, int slot, int by) {
	return ring->nodes[(slot + by + (int)ring->count) % (int)ring->count];
}

bool is_on_rim(const struct mesh *mesh, uint32_t node) {
	return slot_of(&mesh->rings[node], NO_NODE) >= 0;
}

vec3 position_of(const struct mesh_node *node) {
	return from_floats(node->at);
}

static const char *ring_fault(const struct mesh *mesh, uint32_t node) {
	const struct ring *ring = &mesh->rings[node];
	if (ring->count < 3 || ring->count > RING_MAX) {
		return "a ring has too few or too many nodes";
	}
	if (!isfinite(length3(position_of(&mesh->nodes[node]))) || mesh->nodes[node].heat < 0) {
		return "a node's place or heat is impossible";
	}
	for (int slot = 0; slot < (int)ring->count; slot++) {
		uint32_t other = ring->nodes[slot];
		if (other == node || slot_of(ring, other) != slot) {
			return "a ring names itself, or a node twice";
		}
		if (other == NO_NODE) {
			continue;
		}
		int back = other < mesh->count ? slot_of(&mesh->rings[other], node) : -1;
		if (back < 0) {
			return "a link is not returned";
		}
		if (ring_at(&mesh->rings[other], back, -1) != ring_at(ring, slot, 1)) {
			return "two ends of an edge disagree on its triangle";
		}
	}
	return NULL;
}

const char *mesh_fault(const struct mesh *mesh) {
	long ends = 0;
	long rim = 0;
	uint32_t start = 0;
	for (uint32_t node = 0; node < mesh->count; node++) {
		const char *fault = ring_fault(mesh, node);
		if (fault) {
			return fault;
		}
		ends += mesh->rings[node].count - is_on_rim(mesh, node);
		rim += is_on_rim(mesh, node);
		start = is_on_rim(mesh, node) ? node : start;
	}
	long walked = 0;
	uint32_t node = start;
	do {
		node = ring_at(&mesh->rings[node], slot_of(&mesh->rings[node], NO_NODE), 1);
	} while (++walked < rim && node != start);
	if (walked != rim || node != start) {
		return "the rim is not one loop";
	}
	/* Euler: nodes - edges + triangles = 1. A node given out twice would leave edges too many. */
	return 6 * (long)mesh->count - 3 * ends + 2 * (ends - rim) == 6 ? NULL : "it is not a disc";
}

int32_t reference_heat(const struct mesh *mesh, uint32_t node, double cooling) {
	const struct ring *ring = &mesh->rings[node];
	int32_t own = mesh->nodes[node].heat;
	int32_t heat = own;
	for (uint32_t i = 0; i < ring->count; i++) {
		if (ring->nodes[i] != NO_NODE) {
			heat += (mesh->nodes[ring->nodes[i]].heat - own) / INSULATION;
		}
	}
	return heat - (int32_t)ceil(heat * cooling * SIM_DT);
}

static vec3 edge_to(const struct mesh *mesh, uint32_t node, int slot) {
	return minus(position_of(&mesh->nodes[ring_at(&mesh->rings[node], slot, 0)]),
		position_of(&mesh->nodes[node]));
}

static vec3 to_middle(const struct mesh *mesh, uint32_t node) {
	vec3 sum = {0};
	for (int i = 0; i < (int)mesh->rings[node].count; i++) {
		sum = plus(sum, edge_to(mesh, node, i), 1.0 / mesh->rings[node].count);
	}
	return sum;
}

vec3 reference_stretch(const struct mesh *mesh, uint32_t node) {
	const struct ring *ring = &mesh->rings[node];
	vec3 move = scaled(to_middle(mesh, node), STRETCH_STIFFNESS * EDGE_SPRING);
	for (int i = 0; i < (int)ring->count; i++) {
		double warmer = mesh->nodes[ring->nodes[i]].heat - mesh->nodes[node].heat;
		move = plus(move, edge_to(mesh, node, i), WARMTH_PULL * fmax(warmer, 0) / FULL_HEAT);
	}
	return move;
}

static double curvature_at(const struct mesh *mesh, uint32_t node) {
	uint32_t bits = mesh->nodes[node].normal;
	vec3 normal = {(bits & 1023) - 512.0, (bits >> 10 & 1023) - 512.0, (bits >> 20 & 1023) - 512.0};
	return is_on_rim(mesh, node) ? 0 : dot3(to_middle(mesh, node), normal) / 511;
}

vec3 reference_buckle(const struct mesh *mesh, uint32_t node, double edge, double stiffness) {
	const struct ring *ring = &mesh->rings[node];
	vec3 move =
		scaled(minus(position_of(&mesh->nodes[node]), position_of(&mesh->older[node])), MOMENTUM);
	vec3 normal = {0};
	double bend = curvature_at(mesh, node);
	for (int i = 0; i < (int)ring->count; i++) {
		vec3 way = edge_to(mesh, node, i);
		move =
			plus(move, unit3(way), EDGE_SPRING * (length3(way) - REST_LENGTH * edge) / ring->count);
		normal = plus(normal, cross3(way, edge_to(mesh, node, i + 1)), 1);
		bend -= curvature_at(mesh, ring->nodes[i]) / ring->count;
	}
	normal = unit3(normal);
	vec3 middle = to_middle(mesh, node);
	move = plus(move, plus(middle, normal, -dot3(middle, normal)), SMOOTHING);
	return plus(move, normal, BENDING * stiffness * bend);
}
