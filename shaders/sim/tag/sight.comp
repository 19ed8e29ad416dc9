// Finds each tagger's sight: a distance within which it is sure to have a runner. A team of threads
// reads the occupied cells round the tagger, and a few runners in case those cells are all empty.
// Writes the sight, and resets the tagger's claims. The first claim starts as the nearest thing
// that was read, so the tagger has something to chase even if no runner reports to it.
#include "lib/teams.glsl"
#include "sim/tag/sighting.glsl"
#include "sim/tag/tag.glsl"

// A team's threads form a rectangle, and each reads this many cells each way.
const int CELLS_PER_THREAD = 3;
// Added to a distance in px, to allow for rounding.
const float SIGHT_MARGIN = 0.1;

// Each team's least values. Positive floats sort like their bits, so atomicMin works on them.
shared uint sights[GROUP_SIZE / TAG_SIGHT_TEAM_MIN];
shared uint sightings[GROUP_SIZE / TAG_SIGHT_TEAM_MIN];

// The offset to the nearest runner or occupied cell that this thread reads, and its greatest
// possible distance.
vec3 nearest_read(uint index) {
	uvec2 place = taggers[index].place;
	vec3 nearest = vec3(0.0, 0.0, length(u.world));
	uint slot = uint(team_lane()) + rank_shift();
	if (uint(team_lane()) < u.agents) {
		uvec4 runner = runners[slot - (slot >= u.agents ? u.agents : 0u)];
		vec2 way = offset(place, runner.xy);
		if (sparing_tagger(runner) != int(index) || runner.w != taggers[index].spared) {
			nearest = vec3(way, length(way) + SIGHT_MARGIN);
		}
	}
	int row_bits = int(team_bits + 1u) / 2;
	ivec2 threads = ivec2(1 << row_bits, team_size() >> row_bits);
	ivec2 first = ivec2(team_lane() & (threads.x - 1), team_lane() >> row_bits) -
		CELLS_PER_THREAD * threads / 2;
	uvec2 cell_size = uvec2(0.99999 * PLACE_RANGE / vec2(u.cells));
	for (int y = 0; y < CELLS_PER_THREAD; y++) {
		for (int x = 0; x < CELLS_PER_THREAD; x++) {
			ivec2 cell = cell_at(place + uvec2(first + ivec2(x, y) * threads) * cell_size);
			Area area = area_of(cell, ivec2(1));
			float farthest = distance_range(area, place).y;
			if (occupied[cell_index(cell)] != 0u && farthest < nearest.z) {
				nearest = vec3(offset(place, area.middle), farthest);
			}
		}
	}
	return nearest;
}

void main() {
	uint index = team_index();
	uint team = gl_LocalInvocationIndex >> team_bits;
	bool in_play = index < uint(u.taggers);
	if (team_lane() == 0) {
		sights[team] = floatBitsToUint(length(u.world));
		sightings[team] = TAG_NOBODY;
	}
	barrier();
	if (in_play) {
		vec3 nearest = nearest_read(index);
		if (nearest.z < length(u.world)) {
			atomicMin(sights[team], floatBitsToUint(nearest.z));
			atomicMin(sightings[team],
				sighting_distance(square(nearest.z)) | sighting_bearing(nearest.xy));
		}
	}
	barrier();
	if (in_play && team_lane() == 0) {
		taggers[index].sight = uintBitsToFloat(sights[team]);
		claims[2u * index] = sightings[team];
		claims[2u * index + 1u] = TAG_NOBODY;
	}
}
