// Starts a plant. Reads its plan. Writes a disc of nodes, with each node's ring of neighbours and
// its point on the branch's axis (`wood`), and one tip beneath the disc's middle.
// Clears the edits and the cell counts.
#include "lib/items.glsl"
#include "sim/growth/edits.glsl"
#include "sim/growth/mesh.glsl"
#include "sim/growth/tips.glsl"

layout(std430, binding = 6) writeonly buffer CellCounts { int cell_counts[]; };

// The first tip starts this much wider, as a flare of roots.
const float FLARE = 2.4;

bool in_disc(ivec2 cell) {
	return max(max(abs(cell.x), abs(cell.y)), abs(cell.x + cell.y)) <= int(u.disc_rings);
}

// The disc is a hexagon of the triangular lattice, numbered row by row.
uint index_of(ivec2 cell) {
	int n = int(u.disc_rings);
	int rows = n - abs(cell.y);
	int before = rows * (n + 1) + rows * (rows - 1) / 2;
	int total = 1 + 3 * n * (n + 1);
	return uint(cell.y <= 0 ? before + cell.x + n + cell.y
		: total - before - 1 - (n - cell.y - cell.x));
}

// An offset in the lattice, turned by a sixth of a circle.
ivec2 turned(ivec2 offset) {
	return ivec2(offset.x + offset.y, -offset.x);
}

void seed_node(ivec2 cell) {
	uint node = index_of(cell);
	uint size = 0u;
	ivec2 offset = ivec2(1, 0);
	for (int i = 0; i < 6; i++) {
		// A run of missing neighbours is stored as one NO_NODE.
		if (in_disc(cell + offset) || in_disc(cell + turned(offset))) {
			rings[ring_start(node) + size++] =
				in_disc(cell + offset) ? index_of(cell + offset) : NO_NODE;
		}
		offset = turned(offset);
	}
	rings[ring_start(node) - 1u] = size;

	vec2 flat_at = vec2(float(cell.x) + 0.5 * float(cell.y), 0.8660254 * float(cell.y));
	float from_centre = float(max(max(abs(cell.x), abs(cell.y)), abs(cell.x + cell.y)));
	float radius_fraction = from_centre / float(u.disc_rings);
	// The hexagon is rounded towards its edge.
	flat_at = unit(flat_at) * mix(length(flat_at), 0.93 * from_centre, radius_fraction) * REST_LENGTH * u.edge;
	uint state = hash(u.plant_key, node);
	// A perfectly flat disc would not know which way to buckle.
	float y = p.source == SOURCE_RIM ? RIM_HEIGHT + 0.1 * u.edge * random(state) : 0.0;
	vec3 at = vec3(flat_at.x, y, flat_at.y);
	Node seeded = Node(at, 0, pack_normal(vec3(0, 1, 0)), 0u, 0.0, NO_CELL);
	previous[node] = seeded;
	current[node] = seeded;
	wood[node] = vec4(at, 0.0);
}

void start_plant() {
	uint state = u.plant_key;
	Tip tip;
	tip.radius = p.girth * mix(1.0, FLARE, p.turgor);
	tip.at = vec3(0, -tip.radius, 0);
	tip.heading = unit(vec3(0, 1, 0) + 0.12 * random_direction(state));
	tip.tail = tip.at - vec3(0, u.edge, 0);
	tip.node = index_of(ivec2(0));
	tip.sideways = random_direction(state);
	tip.vigour = u.tips;
	tip.start_step = p.source == SOURCE_TIPS ? 1u : 0u;
	tip.hops = 0u;
	tip.end_time = 0.0;
	plan_fork(tip, state);
	tip.remaining = p.trunk * (0.85 + 0.3 * random(state)) + 2.0 * tip.radius;
	plant.tips[0] = tip;

	uint count = 1u + 3u * u.disc_rings * (u.disc_rings + 1u);
	plant.count[0] = count;
	plant.count[1] = count;
	plant.last_growth = 0;
	plant.opened = 0.0;
	for (int i = 0; i < 4; i++) {
		plant.bounds[i] = 0;
	}
	plant.framing[0] = vec4(0);
	plant.framing[1] = vec4(0);
}

void main() {
	uint item = item_index();
	uint side = 2u * u.disc_rings + 1u;
	ivec2 cell = ivec2(item % side, item / side) - int(u.disc_rings);
	if (in_disc(cell)) {
		seed_node(cell);
	}
	if (item < u.nodes_max) {
		edits[item] = Edit(0u, 0u);
	}
	if (item < uint(DENSITY_CELLS * DENSITY_CELLS * DENSITY_CELLS)) {
		cell_counts[item] = 0;
	}
	if (item == 0u) {
		start_plant();
	} else if (item < u.tips) {
		plant.tips[item].start_step = 0u;
	}
}
