// What the passes of boids share. It mirrors sim/boids/boids.h, which explains ticks.
#include "gpu/thinning.glsl"

struct GridShape {
	ivec2 cells;
	vec2 per_tick;
};

layout(std140, binding = 1) uniform Step {
	vec4 liking[4];
	// Position in px, strength 0..1, and which way round it is circled.
	vec4 goals[8];
	vec4 phases;
	vec4 sizes;
	Thinning thinning;
	// The grid that is searched, and the one that is being built.
	GridShape grid;
	GridShape next_grid;
	// The world's size in px and in ticks.
	vec2 world;
	vec2 ticks;
	float ticks_a_px;
	// In ticks: sight, and one step at cruising speed.
	float radius;
	float stride;
	// What scales a boid's lengths, for the number of agents.
	float zoom;
	// The cosine of half the field of view, squared but with its sign.
	float view;
	float tail_phase;
	uint agents;
	uint key;
	bool has_obstacles;
} u;

struct Predator {
	vec2 position;
	vec2 velocity;
	float hunger;
	uint id;
};

const uint PREDATORS_MAX = 16u;
const float CRUISE = 1024.0;

// A boid's position in ticks, and its velocity where cruising is CRUISE: all whole numbers.
vec4 body_of(uvec4 boid) {
	return vec4(boid.xy & 0xffffffu, bitfieldExtract(int(boid.z), 0, 16), int(boid.z) >> 16);
}

uvec4 pack_boid(vec4 body, uint crowding, uint name) {
	uvec4 bits = uvec4(ivec4(body));
	return uvec4(bits.x | crowding << 24, bits.y, (bits.z & 0xffffu) | bits.w << 16, name);
}

uint cell_of(GridShape grid, vec2 position) {
	ivec2 cell = min(ivec2(position * grid.per_tick), grid.cells - 1);
	return uint(cell.y * grid.cells.x + cell.x);
}

// Where a boid is counted and placed in the grid that is being built.
uint next_cell(vec2 position, uint name) {
	return thinning_cell(u.thinning, name >> 2, cell_of(u.next_grid, position),
		uint(u.next_grid.cells.x * u.next_grid.cells.y));
}

// The shortest way, in px, that ends `offset` away.
vec2 shortest(vec2 offset) {
	return p.edges == EDGES_WRAP ? offset - u.world * round(offset / u.world) : offset;
}
