// Sums up a boid's neighbours from the grid. Every term is a whole number, so the sums are exact
// and do not depend on the order of the boids in a cell.
#include "gpu/grid.glsl"
#include "sim/boids/boids.glsl"

layout(std430, binding = 1) restrict readonly buffer Bodies { vec4 bodies[]; };
layout(std430, binding = 2) restrict readonly buffer Labels { uint labels[]; };

// The weight of a neighbour that is liked as much as one's own kind.
#ifdef SPECIES
const float KIN_WEIGHT = BOIDS_LIKING_STEPS;
#else
const float KIN_WEIGHT = 1.0;
#endif

struct Neighbours {
	// Offsets and velocities, weighted by liking.
	vec4 sum;
	// The sum of those weights, without their signs.
	float weight;
	// Offsets, weighted by how far into personal space they are. The field of view does not apply.
	vec2 pressure;
};

// The boid that is looking.
struct Observer {
	vec2 position;
	vec2 forward;
	vec4 liking;
	// The square of the radius, and 1 over the square of the personal space.
	float sight;
	float per_space;
	uint label;
};

void add_neighbour(inout Neighbours neighbours, Observer self, uint slot, bool all_round) {
	vec4 other = bodies[slot];
	other.xy -= self.position;
	float squared = dot(other.xy, other.xy);
	float depth = clamp(1.0 - squared * self.per_space, 0.0, 1.0);
	neighbours.pressure += other.xy * floor(BOIDS_PRESSURE_STEPS * depth);
	float ahead = dot(other.xy, self.forward);
	if (squared < self.sight && (all_round || ahead * abs(ahead) >= u.view * squared)) {
#ifdef SPECIES
		float liking = self.liking[labels[slot] & 3u];
		neighbours.sum += other * vec4(liking, liking, vec2(max(liking, 0.0)));
		// A boid does not match the velocity of one that it avoids, but holds its own course.
		neighbours.sum.zw += (abs(liking) - max(liking, 0.0)) * round(self.forward * BOIDS_CRUISE);
		neighbours.weight += abs(liking);
#else
		neighbours.sum += other;
		neighbours.weight += 1.0;
#endif
	}
}

// Neighbours are read in batches, so that their loads overlap. Four would not fit a Pi 5's
// registers.
#ifdef MANY_REGISTERS
const uint BATCH = 4u;
#else
const uint BATCH = 3u;
#endif

void add_slots(inout Neighbours neighbours, Observer self, uvec2 slots, bool all_round) {
	uint slot = slots.x;
	for (; slot + BATCH <= slots.y; slot += BATCH) {
		for (uint i = 0u; i < BATCH; i++) {
			add_neighbour(neighbours, self, slot + i, all_round);
		}
	}
	for (; slot < slots.y; slot++) {
		add_neighbour(neighbours, self, slot, all_round);
	}
}

void add_cells(inout Neighbours neighbours, Observer self, int row, int first, int last) {
	uint cell = uint(row * u.grid.cells.x + first);
	uint end = uint(row * u.grid.cells.x + last + 1);
	while (cell < end) {
		uvec2 slots = grid_walk(cell, end);
		// Each stretch is tallied at once, since a running sum would not fit a Pi 5's registers.
		thinning_tally(self.label >> 2, slots.y - slots.x);
		// The constant argument makes two loops, so boids that see all round skip the angle test.
		if (p.perception_angle >= 360.0) {
			add_slots(neighbours, self, slots, true);
		} else {
			add_slots(neighbours, self, slots, false);
		}
	}
}

// The boid sees itself too, which also keeps the weight above 0 unless the grid hides it.
Neighbours find_neighbours(vec2 position, vec2 forward, uint label) {
	Observer self = Observer(position, forward, round(u.liking[label & 3u] * KIN_WEIGHT),
		square(u.radius), 1.0 / square(u.radius * p.personal_space), label);
	Neighbours neighbours = Neighbours(vec4(0), 0.0, vec2(0));
	ivec2 cells = u.grid.cells;
	// A lap is a copy of the world beside this one, which a search enters where the edges wrap.
	int laps = p.edges == EDGES_WRAP ? 1 : 0;
	// Two ticks more than the radius cover rounding at the cells' borders.
	float reach = u.radius + 2.0;
	ivec2 rows = ivec2(floor((position.y + vec2(-reach, reach)) * u.grid.per_tick.y));
	rows = clamp(rows, -laps * cells.y, (laps + 1) * cells.y - 1);
	for (int row = rows.x; row <= rows.y; row++) {
		float gap = max(abs((float(row) + 0.5) / u.grid.per_tick.y - position.y) -
			0.5 / u.grid.per_tick.y, 0.0);
		float chord = sqrt(max(square(reach) - square(gap), 0.0));
		ivec2 columns = ivec2(floor((position.x + vec2(-chord, chord)) * u.grid.per_tick.x));
		int row_lap = row < 0 ? -1 : int(row >= cells.y);
		int last_lap = laps * int(columns.y >= cells.x);
		for (int lap = -laps * int(columns.x < 0); lap <= last_lap; lap++) {
			self.position = position - vec2(lap, row_lap) * u.ticks;
			ivec2 span = columns - lap * cells.x;
			add_cells(neighbours, self, row - row_lap * cells.y,
				max(span.x, 0), min(span.y, cells.x - 1));
		}
	}
	return neighbours;
}
