// What a boid sees of the others. Every term is a whole number, so the sums are exact.
#include "gpu/grid.glsl"
#include "sim/boids/boids.glsl"

layout(std430, binding = 1) restrict readonly buffer Bodies { vec4 bodies[]; };
layout(std430, binding = 2) restrict readonly buffer Names { uint names[]; };

// The weight of a neighbour in the very middle of a boid's personal space.
const float PRESSURE = 16.0;
// The weight of a neighbour that is liked as much as one's own kind.
#ifdef SPECIES
const float KIN = 8.0;
#else
const float KIN = 1.0;
#endif

struct Seen {
	// Offsets and velocities, weighted by liking.
	vec4 sum;
	// The same weights, without their signs.
	float weight;
	// Offsets, weighted by how far into personal space they are. All round, seen or not.
	vec2 pressure;
};

struct Watcher {
	vec2 position;
	vec2 forward;
	vec4 liking;
	float sight;
	float per_space;
	uint name;
};

void notice(inout Seen seen, Watcher self, uint slot, bool all_round) {
	vec4 other = bodies[slot];
	other.xy -= self.position;
	float squared = dot(other.xy, other.xy);
	seen.pressure += other.xy * floor(PRESSURE * clamp(1.0 - squared * self.per_space, 0.0, 1.0));
	float ahead = dot(other.xy, self.forward);
	if (squared < self.sight && (all_round || ahead * abs(ahead) >= u.view * squared)) {
#ifdef SPECIES
		float liking = self.liking[names[slot] & 3u];
		seen.sum += other * vec4(liking, liking, vec2(max(liking, 0.0)));
		seen.sum.zw += (abs(liking) - max(liking, 0.0)) * round(self.forward * CRUISE);
		seen.weight += abs(liking);
#else
		seen.sum += other;
		seen.weight += 1.0;
#endif
	}
}

// Several at a time, so that their loads overlap. Four would not fit a Pi 5's registers.
#ifdef MANY_REGISTERS
const uint BATCH = 4u;
#else
const uint BATCH = 3u;
#endif

void notice_slots(inout Seen seen, Watcher self, uvec2 slots, bool all_round) {
	uint slot = slots.x;
	for (; slot + BATCH <= slots.y; slot += BATCH) {
		for (uint i = 0u; i < BATCH; i++) {
			notice(seen, self, slot + i, all_round);
		}
	}
	for (; slot < slots.y; slot++) {
		notice(seen, self, slot, all_round);
	}
}

void notice_cells(inout Seen seen, Watcher self, int row, int first, int last) {
	uint cell = uint(row * u.grid.cells.x + first);
	uint end = uint(row * u.grid.cells.x + last + 1);
	while (cell < end) {
		uvec2 slots = grid_walk(cell, end);
		// Here, since a running sum would not fit a Pi 5's registers.
		thinning_tally(self.name >> 2, slots.y - slots.x);
		// Two loops, so that boids that see all round do not pay for the angle.
		if (p.perception_angle >= 360.0) {
			notice_slots(seen, self, slots, true);
		} else {
			notice_slots(seen, self, slots, false);
		}
	}
}

// The boid sees itself too, which also keeps the weight above 0 unless the grid hides it.
Seen look_around(vec2 position, vec2 forward, uint name) {
	Watcher self = Watcher(position, forward, round(u.liking[name & 3u] * KIN), square(u.radius),
		1.0 / square(u.radius * p.personal_space), name);
	Seen seen = Seen(vec4(0), 0.0, vec2(0));
	ivec2 cells = u.grid.cells;
	int laps = p.edges == EDGES_WRAP ? 1 : 0;
	// A tick more than the radius covers rounding at the cells' borders.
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
			notice_cells(
				seen, self, row - row_lap * cells.y, max(span.x, 0), min(span.y, cells.x - 1));
		}
	}
	return seen;
}
