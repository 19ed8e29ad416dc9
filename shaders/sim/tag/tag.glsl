// What tag's passes share. It mirrors sim/tag/tag.h, which describes a runner's bits.
//
// Runners are never sorted. Instead each cell of a coarse grid has a shortlist: the taggers that
// can be nearest to a runner in it, and those whose nearest runner can be in it. A runner looks
// through its cell's list, and tells those taggers where it is.
//
// Where there are many taggers, the shortlists are drawn from the longer lists of districts, which
// are squares of cells. No loop over taggers is longer than a district's list.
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
	// How many districts there are each way, and how many cells along the side of one.
	ivec2 districts;
	int district_side;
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
// For each district, a count and then room for DISTRICT_MAX indices of taggers.
layout(std430, binding = 2) restrict buffer Districts { int districts[]; };
// For each tagger, two least values of the step: a sighting, and a ticket of a runner in range.
layout(std430, binding = 4) restrict buffer Claims { uint claims[]; };
// Not 0 for a cell that is sure to hold a runner that every tagger may chase.
layout(std430, binding = 5) restrict buffer Occupied { uint occupied[]; };
// Twelve entries of 10 bits, three a word: 1 + a tagger's index, or 0 after the last.
layout(std430, binding = 6) restrict buffer Shortlists { uvec4 shortlists[]; };

const uint NOBODY = 0xffffffffu;
const int SHORTLIST_MAX = 12;
const int DISTRICT_MAX = 96;
// As a shortlist's first word: there are too many to list, and the next two are a district_range.
const uint WHOLE_DISTRICT = 0xffffffffu;
const float FULL_SPEED = 1023.0;
const float PLACE_RANGE = 4294967296.0;

// The shortest way round the torus, in px.
vec2 offset(uvec2 from, uvec2 to) {
	return vec2(ivec2(to - from)) * (u.world / PLACE_RANGE);
}

uvec2 moved(uvec2 place, vec2 px) {
	return place + uvec2(ivec2(px * (PLACE_RANGE / u.world)));
}

ivec2 cell_at(uvec2 place) {
	return ivec2((place >> 16) * uvec2(u.cells) >> 16);
}

int cell_index(ivec2 cell) {
	return cell.y * u.cells.x + cell.x;
}

int cell_of(uvec2 place) {
	return cell_index(cell_at(place));
}

// A rectangle of cells. Its size is in px, with room for rounding.
struct Area {
	uvec2 middle;
	vec2 half_size;
};

Area area_of(ivec2 first, ivec2 cells) {
	vec2 half_share = 0.5 * vec2(cells) / vec2(u.cells);
	return Area(uvec2((vec2(first) / vec2(u.cells) + half_share) * PLACE_RANGE),
		(half_share + 3e-5) * u.world);
}

// The least and the most that a place can be from anywhere in an area.
vec2 distance_range(Area area, uvec2 place) {
	vec2 apart = abs(offset(area.middle, place));
	return vec2(length(max(apart - area.half_size, 0.0)), length(apart + area.half_size));
}

// With few taggers there are no districts, and every tagger counts as listed.
bool has_districts() {
	return u.taggers > DISTRICT_MAX;
}

// The start and the end of the list of a cell's district, for district_tagger.
uvec2 district_range(ivec2 cell) {
	if (!has_districts()) {
		return uvec2(0, u.taggers);
	}
	ivec2 district = ivec2((vec2(cell) + 0.5) / float(u.district_side));
	int head = (district.y * u.districts.x + district.x) * (DISTRICT_MAX + 1);
	return uvec2(head + 1, head + 1 + districts[head]);
}

int district_tagger(uint at) {
	return has_districts() ? districts[at] : int(at);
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

uvec4 whole_district(ivec2 cell) {
	return uvec4(WHOLE_DISTRICT, district_range(cell), 0u);
}

// Takes the next tagger's index off a shortlist, or gives -1.
int next_candidate(inout uvec4 list) {
	if (list.x == WHOLE_DISTRICT) {
		return list.y < list.z ? district_tagger(list.y++) : -1;
	}
	int index = int(list.x & 0x3ffu) - 1;
	list.x >>= 10;
	if (list.x == 0u) {
		list = uvec4(list.yzw, 0u);
	}
	return index;
}
