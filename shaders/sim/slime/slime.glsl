// What slime's passes share. It mirrors sim/slime/slime.h, which describes an agent's bits.
// Places are fractions of the world. With SPECIES, each texture channel is one species.

layout(std140, binding = 1) uniform Step {
	vec4 liking[4];
	// Sensor distance in px, sensor angle, turn a step, px a step: on thin trail and on dense.
	vec4 sparse;
	vec4 dense;
	// What scales those beyond the frontier.
	vec4 beyond;
	vec4 phases;
	vec2 world;
	vec2 per_px;
	ivec2 field;
	vec2 food_fit;
	vec2 grain;
	uint agents;
	uint key;
	// The chance of respawning in one step, out of 2^32.
	uint mortality;
	uint tile_columns;
	// The density of one agent in a cell, where an even spread has density 1.
	float per_count;
	// The share of trail that outlasts a step. Below 0, the field pass only clears.
	float survival;
	float blur_reach;
	float blur_share;
	// The share of the displayed density that each step replaces.
	float freshness;
	// The share of it that is blurred, where agents are too few to hide their noise.
	float softening;
	float course_memory;
	// Below 1 where agents are so few that a front could not be told from their noise.
	float steadiness;
	// With SPECIES, 1 where two species' counts are the halves of a word, and else 0.
	uint halved;
} u;

#ifdef SPECIES
#define Level vec4
const uint CHANNELS = 4u;
#else
#define Level float
const uint CHANNELS = 1u;
#endif

// A step with no walls, spawn shape, grain, pointer, inertia, vortex or shock runs without them.
#ifdef LEAN
const bool EXTRAS = false;
#else
const bool EXTRAS = true;
#endif

const uint PLACE_BITS = 0xfffff000u;
const uint HEADING_BITS = 0xfffu;
const uint NAME_BITS = 0x3fu;
const uint TILE_CELLS = 32u;
const uint STRIP_HEIGHT = 32u;
const float DISH_RADIUS = 510.0;
// The trail that the brightest food leaves at full force.
const float FOOD_LEVEL = 8.0;

Level level_at(sampler2D levels, vec2 place) {
	return Level(textureLod(levels, place, 0.0));
}

vec2 place_of(uvec2 agent) {
	return vec2(agent >> 12) / 1048576.0;
}

uint species_of(uvec2 agent) {
	return CHANNELS == 1u ? 0u : (agent.y & NAME_BITS) * uint(p.species) >> 6;
}

// In integers, so that every pass agrees on an agent's cell.
uvec2 cell_of(uvec2 agent) {
	return (agent >> 14) * uvec2(u.field) >> 18;
}

// Cells are numbered down columns 8 wide, strip by strip: 32 in a row make one 8x4 tile, which is
// one cache line of deposits, and a run of tiles is a compact patch of the picture.
uint cell_index(uvec2 cell) {
	uint column = cell.y / STRIP_HEIGHT * u.tile_columns + cell.x / 8u;
	return (column * STRIP_HEIGHT + cell.y % STRIP_HEIGHT) * 8u + cell.x % 8u;
}

// In px from the middle of the picture.
vec2 centred(vec2 place) {
	return (place - 0.5) * u.world;
}

bool within_edges(vec2 place) {
	vec2 at = centred(place);
	return p.edges == EDGES_DISH ? dot(at, at) < square(DISH_RADIUS)
		: all(lessThan(abs(place - 0.5), vec2(0.49999)));
}
