// What tag's passes share. It mirrors sim/tag/tag.h, which describes a runner's bits.
//
// Runners are never sorted. Instead each cell of a coarse grid has a shortlist: the taggers that
// can be nearest to a runner in it, and those whose nearest runner can be in it. A runner looks
// through its cell's list, and tells those taggers where it is.
#include "lib/items.glsl"
#include "lib/random.glsl"

layout(std140, binding = 1) uniform Step {
	vec2 world;
	ivec2 cells;
	uint agents;
	uint key;
	// A runner's life runs from 0 to 2^32, and all lives move on by `life_step` a step.
	uint life_clock;
	uint life_step;
	// The share of the way to its wanted velocity that an agent goes in a step.
	float agility;
	float tagger_agility;
	// Of a runner, in canvas pixels.
	float speck_area;
	// Those in play.
	int taggers;
} u;

struct Tagger {
	uvec2 place;
	uint spared;
	float sight;
	vec2 velocity;
	float since_catch;
	uint caught_x;
	uint caught_y;
	uint id;
};

layout(std430, binding = 0) restrict buffer Runners { uvec4 runners[]; };
layout(std430, binding = 1) restrict buffer Taggers { Tagger taggers[]; };
// For each tagger, two least values of the step: a sighting, and a ticket of a runner in range.
layout(std430, binding = 4) restrict buffer Claims { uint claims[]; };
// Not 0 for a cell that is sure to hold a runner that every tagger may chase.
layout(std430, binding = 5) restrict buffer Occupied { uint occupied[]; };
// Twelve entries of 10 bits, three a word: 1 + a tagger's index, or 0 after the last.
layout(std430, binding = 6) restrict buffer Shortlists { uvec4 shortlists[]; };

const uint NOBODY = 0xffffffffu;
const int SHORTLIST_MAX = 12;
// As a shortlist's first word: too many to list, so look at them all.
const uint EVERYONE = 0xffffffffu;
const float FULL_SPEED = 1023.0;
const float PLACE_RANGE = 4294967296.0;

// The shortest way round the torus, in px.
vec2 offset(uvec2 from, uvec2 to) {
	return vec2(ivec2(to - from)) * (u.world / PLACE_RANGE);
}

uvec2 moved(uvec2 place, vec2 px) {
	return place + uvec2(ivec2(px * (PLACE_RANGE / u.world)));
}

int cell_of(uvec2 place) {
	uvec2 cell = (place >> 16) * uvec2(u.cells) >> 16;
	return int(cell.y) * u.cells.x + int(cell.x);
}

uvec2 cell_middle(int cell) {
	return uvec2((vec2(cell % u.cells.x, cell / u.cells.x) + 0.5) / vec2(u.cells) * PLACE_RANGE);
}

// The least and the most that a place can be from anywhere in a cell, with room for rounding.
vec2 distance_range(uvec2 middle, uvec2 place) {
	vec2 apart = abs(offset(middle, place));
	vec2 half_size = (0.5 / vec2(u.cells) + 3e-5) * u.world;
	return vec2(length(max(apart - half_size, 0.0)), length(apart + half_size));
}

vec2 velocity_of(uvec4 runner) {
	return vec2(bitfieldExtract(int(runner.z), 0, 11), bitfieldExtract(int(runner.z), 11, 11)) /
		FULL_SPEED;
}

uint pack_motion(vec2 velocity, uint sparing) {
	uvec2 bits = uvec2(ivec2(round(clamp(velocity, -1.0, 1.0) * FULL_SPEED))) & 0x7ffu;
	return bits.x | bits.y << 11 | sparing << 22;
}

uint life_of(uint id) {
	return u.life_clock + id * 0x9e3779b9u;
}

// Moves on the index that a ticket stands for, so that no runner is always caught first.
uint ticket_shift() {
	return min(uint(fraction(u.key) * float(u.agents)), u.agents - 1u);
}

// Walks the taggers on a cell's shortlist.
struct Candidates {
	uvec4 list;
	int at;
};

// The next tagger's index, or -1.
int next_candidate(inout Candidates walk) {
	if (walk.list.x == EVERYONE) {
		return walk.at < u.taggers ? walk.at++ : -1;
	}
	int index = int(walk.list.x & 0x3ffu) - 1;
	walk.list.x >>= 10;
	if (walk.list.x == 0u) {
		walk.list = uvec4(walk.list.yzw, 0u);
	}
	return index;
}
