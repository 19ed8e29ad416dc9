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
	// A signed byte for each species, with the first at the top.
	int liking;
	// The square of the radius, and the steps of pressure over the square of the personal space.
	float sight;
	float per_space;
	// u.view, or less for a boid that sees all round.
	float view;
};

// Threads run in step with each other, so on a Raspberry Pi a branch costs more than the arithmetic
// that it skips. A boid that is out of sight is therefore added too, with a weight of 0. So is one
// whose squared distance has been raised to `at_least`.
void add_neighbour(inout Neighbours neighbours, inout float avoided, Observer self, uint slot,
	float at_least, bool all_round) {
	vec4 other = bodies[slot];
	other.xy -= self.position;
	float squared = dot(other.xy, other.xy);
#ifndef MANY_REGISTERS
	squared = max(squared, at_least);
#endif
	float depth = max(floor(BOIDS_PRESSURE_STEPS - squared * self.per_space), 0.0);
	neighbours.pressure += other.xy * depth;
	float ahead = dot(other.xy, self.forward);
	bool in_view = all_round || ahead * abs(ahead) >= self.view * squared;
	bool seen = all(bvec2(squared < self.sight, in_view));
#ifdef SPECIES
	float liking = float(self.liking << ((labels[slot] << 3) & 31u) >> 24);
	liking = mix(0.0, liking, seen);
	float liked = max(liking, 0.0);
	neighbours.sum += other * vec4(liking, liking, liked, liked);
	neighbours.weight += liked;
	avoided += liked - liking;
#elif defined(MANY_REGISTERS)
	if (seen) {
		neighbours.sum += other;
		neighbours.weight += 1.0;
	}
#else
	neighbours.sum += other * float(seen);
	neighbours.weight += float(seen);
#endif
}

// More than two neighbours with their species would not fit a Pi 5's registers.
#if defined(SPECIES) && !defined(MANY_REGISTERS)
const uint BATCH = 2u;
#else
const uint BATCH = BOIDS_BATCH;
#endif

void add_slots(inout Neighbours neighbours, inout float avoided, Observer self, uvec2 slots,
	bool all_round) {
	uint slot = slots.x;
#ifdef MANY_REGISTERS
	// A large GPU is quicker with a second loop for the rest.
	for (; slot + BATCH <= slots.y; slot += BATCH) {
		for (uint i = 0u; i < BATCH; i++) {
			add_neighbour(neighbours, avoided, self, slot + i, 0.0, all_round);
		}
	}
	for (; slot < slots.y; slot++) {
		add_neighbour(neighbours, avoided, self, slot, 0.0, all_round);
	}
#else
	// The last batch runs past the end of the slots, and those boids are put out of sight.
	const float FAR = 1e20;
	if (slot == slots.y) {
		return;
	}
	// On v3d, a `for` loop would run its body once more with every thread turned off.
	do {
		float left = float(slots.y - slot) * FAR;
		for (uint i = 0u; i < BATCH; i++) {
			float at_least = i == 0u ? 0.0 : (float(i) + 0.5) * FAR - left;
			add_neighbour(neighbours, avoided, self, slot + i, at_least, all_round);
		}
		slot += BATCH;
	} while (slot < slots.y);
#endif
}

int packed_liking(uint label) {
	ivec4 bytes = ivec4(round(u.liking[label & 3u] * KIN_WEIGHT)) & 0xff;
	return bytes.x << 24 | bytes.y << 16 | bytes.z << 8 | bytes.w;
}

// The first and the last column that a circle covers in a row. Where the edges wrap, rows and
// columns go on past the grid's, into a copy of the world beside this one.
ivec2 columns_within(vec2 position, float reach, int row) {
	float gap = (abs(float(row) + 0.5 - position.y * u.grid.per_tick.y) - 0.5) / u.grid.per_tick.y;
	float chord = sqrt(max(square(reach) - square(max(gap, 0.0)), 0.0));
	return ivec2(floor((position.x + vec2(-chord, chord)) * u.grid.per_tick.x));
}

// The boid sees itself too, which also keeps the weight above 0 unless the grid hides it. `lead`
// is its own, from lead_of.
Neighbours find_neighbours(vec2 position, vec2 lead, vec2 forward, uint label) {
	bool all_round = p.perception_angle >= 360.0;
	Observer self = Observer(position, forward, packed_liking(label), square(u.radius),
		BOIDS_PRESSURE_STEPS * (1.0 / square(u.radius * p.personal_space)),
		all_round ? -2.0 : u.view);
	Neighbours neighbours = Neighbours(vec4(0), 0.0, vec2(0));
	float avoided = 0.0;
	ivec2 cells = u.grid.cells;
	int laps = p.edges == EDGES_WRAP ? 1 : 0;
	// Two ticks more than the radius cover rounding at the cells' borders.
	float reach = u.radius + 2.0;
	ivec2 rows = ivec2(floor((position.y + vec2(-reach, reach)) * u.grid.per_tick.y));
	rows = clamp(rows, -laps * cells.y, (laps + 1) * cells.y - 1);

	// Each round takes one run of cells. A row has several if it is crowded or crosses an edge.
	ivec2 next = ivec2(-laps * cells.x, rows.x);
	do {
		ivec2 columns = columns_within(position, reach, next.y);
		next.x = max(next.x, min(columns.x, cells.x - 1));
		int last = min(columns.y, (laps + 1) * cells.x - 1);
		ivec2 lap = ivec2(greaterThanEqual(next, cells)) + (next >> 31);
		ivec2 origin = lap * cells;
		int base = (next.y - origin.y) * cells.x - origin.x;
		uint cell = uint(base + next.x);
		uvec2 slots = grid_walk(cell, uint(base + min(last + 1, origin.x + cells.x)));
		next.x = int(cell) - base;
		next = mix(next, ivec2(-laps * cells.x, next.y + 1), bvec2(next.x > last));

		// Each run is tallied at once, since a running sum would not fit a Pi 5's registers.
		thinning_tally(label >> 2, slots.y - slots.x);
		self.position = position + lead - vec2(lap) * u.ticks;
#ifdef MANY_REGISTERS
		// The constant argument makes two loops, so boids that see all round skip the angle test.
		if (all_round) {
			add_slots(neighbours, avoided, self, slots, true);
			continue;
		}
#endif
		add_slots(neighbours, avoided, self, slots, false);
	} while (next.y <= rows.y);

#ifdef SPECIES
	// A boid does not match the velocity of one that it avoids, but holds its own course.
	neighbours.sum.zw += avoided * round(forward * BOIDS_CRUISE);
	neighbours.weight += avoided;
#endif
	return neighbours;
}
