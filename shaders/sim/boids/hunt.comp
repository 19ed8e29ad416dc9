// Reads the predators and the grid's counts; writes the predators a step later.
// A predator prowls towards the thickest prey ahead of it, and now and then lunges.
#include "gpu/grid.glsl"
#include "lib/items.glsl"
#include "sim/boids/obstacles.glsl"

layout(std430, binding = 0) writeonly buffer Next { Predator next[]; };
layout(std430, binding = 3) readonly buffer Predators { Predator predators[]; };

const int BEARINGS = 12;
const int RANGES = 4;
// Radians a second, and seconds from one lunge to the next.
const float TURN = 1.1;
const float LUNGE_PERIOD = 7.0;

// Boids in a short row of cells.
float prey_near(vec2 at) {
	if (p.edges == EDGES_WALLS && clear_distance(at) < 0.0) {
		return 0.0;
	}
	uint cell = cell_of(u.grid, fract(at / u.world) * u.ticks);
	uint end = min(cell + 4u, uint(u.grid.cells.x * u.grid.cells.y));
	return float(grid_starts[end] - grid_starts[cell]);
}

void main() {
	uint index = item_index();
	if (index >= PREDATORS_MAX) {
		return;
	}
	Predator self = predators[index];
	vec2 forward = unit(self.velocity);
	vec2 scent = vec2(0);
	for (int bearing = 0; bearing < BEARINGS; bearing++) {
		vec2 way = rotate(forward, direction(TAU * float(bearing) / float(BEARINGS)));
		for (int range = 1; range <= RANGES; range++) {
			float prey = prey_near(self.position + way * p.fear_radius * 0.8 * float(range));
			scent += way * prey * (1.3 + dot(way, forward)) / float(range);
		}
	}
	vec2 wish = unit(scent) + 6.0 * avoidance(self.position, forward, 3.0 * p.clearance);
	for (int other = 0; other < p.predators; other++) {
		vec2 away = shortest(self.position - predators[other].position) / p.fear_radius;
		wish += 2.0 * unit(away) * exp(-0.3 * dot(away, away));
	}
	forward = rotate(forward, direction(TURN * DT * clamp(cross2(forward, wish), -3.0, 3.0)));

	self.hunger = fract(self.hunger + DT / (LUNGE_PERIOD + 0.37 * float(index)));
	float lunge = pow(0.5 + 0.5 * cos(TAU * self.hunger) + 1e-6, 4.0);
	self.velocity = forward * p.predator_speed * (0.62 + 1.4 * lunge);
	self.position += self.velocity * DT;
	self.position = p.edges == EDGES_WRAP ? mod(self.position, u.world)
		: clamp(self.position, vec2(0), u.world);
	next[index] = self;
}
