// A team for each tagger. Reads the occupied cells round it, and a few runners in case those are
// all empty; writes how far it must look to be sure of seeing its nearest runner. Its claims start
// with the nearest of what was read, so that it has a prey even if no runner reports to it.
// Traffic: Runners, 0.01 lines each.
#include "lib/teams.glsl"
#include "sim/tag/sighting.glsl"
#include "sim/tag/tag.glsl"

const int TEAM_MIN = 8;
// A team's threads form a rectangle, and each reads this many cells each way.
const int CELLS_A_THREAD = 3;
// In px, for rounding.
const float SIGHT_MARGIN = 0.1;

// Positive floats are in the same order as their bits.
shared uint sights[GROUP_SIZE / TEAM_MIN];
shared uint sightings[GROUP_SIZE / TEAM_MIN];

// The way to the nearest runner or occupied cell that this thread reads, and how far it is at most.
vec3 look(uint index) {
	uvec2 place = taggers[index].place;
	vec3 nearest = vec3(0.0, 0.0, length(u.world));
	uint slot = uint(team_lane()) + ticket_shift();
	if (uint(team_lane()) < u.agents) {
		uvec4 runner = runners[slot - (slot >= u.agents ? u.agents : 0u)];
		vec2 way = offset(place, runner.xy);
		if (runner.z >> 22 != index + 1u || runner.w != taggers[index].spared) {
			nearest = vec3(way, length(way) + SIGHT_MARGIN);
		}
	}
	int row_bits = int(team_bits + 1u) / 2;
	ivec2 threads = ivec2(1 << row_bits, team_size() >> row_bits);
	ivec2 first = ivec2(team_lane() & (threads.x - 1), team_lane() >> row_bits) -
		CELLS_A_THREAD * threads / 2;
	uvec2 cell_size = uvec2(0.99999 * PLACE_RANGE / vec2(u.cells));
	for (int y = 0; y < CELLS_A_THREAD; y++) {
		for (int x = 0; x < CELLS_A_THREAD; x++) {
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
	bool plays = index < uint(u.taggers);
	if (team_lane() == 0) {
		sights[team] = floatBitsToUint(length(u.world));
		sightings[team] = NOBODY;
	}
	barrier();
	if (plays) {
		vec3 nearest = look(index);
		if (nearest.z < length(u.world)) {
			atomicMin(sights[team], floatBitsToUint(nearest.z));
			atomicMin(sightings[team],
				sighting_distance(square(nearest.z)) | sighting_bearing(nearest.xy));
		}
	}
	barrier();
	if (plays && team_lane() == 0) {
		taggers[index].sight = uintBitsToFloat(sights[team]);
		claims[2u * index] = sightings[team];
		claims[2u * index + 1u] = NOBODY;
	}
}
