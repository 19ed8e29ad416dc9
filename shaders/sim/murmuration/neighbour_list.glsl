// What a bird of the nearest model remembers on the raster path, by its id. The layout mirrors
// struct neighbour_list in src/sim/murmuration/types.h. A list of zeros is empty.
#include "sim/murmuration/constants.h"

struct NeighbourList {
	// The ids of the neighbours that its last search found, each plus 1, or 0 for none.
	uint ids[NEAREST_BIRDS];
	// How far that search looked, if it found too few. Otherwise it is 0.
	float searched;
	// The mean bearing of its neighbours, and the distance to the farthest, as four 16-bit floats.
	// They are smoothed over time, and shape the cloud of the bird's followers.
	uvec2 surroundings;
};

layout(std430, binding = 2) restrict buffer Lists { NeighbourList lists[]; };

vec4 surroundings_of(uint id) {
	uvec2 bits = lists[id].surroundings;
	return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
}
