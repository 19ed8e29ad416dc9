// Edits to the mesh, which run in parallel. A node may request a split or a flip of one of its
// edges. It bids for a lock on each of the four nodes that the edit would rewire, and the edit goes
// ahead only if it wins all four. The highest bid wins, whatever the order of threads.
#include "sim/growth/constants.h"

struct Edit {
	// The highest bid for this node: a priority, above the index of the node that bids.
	uint lock;
	// This node's request, or 0: a priority, above EDIT_SPLIT or EDIT_FLIP and a slot of its ring.
	uint request;
};

layout(std430, binding = 5) buffer Edits { Edit edits[]; };

const uint EDIT_SPLIT = 16u;
const uint EDIT_FLIP = 32u;
const uint EDIT_SLOT = 15u;

uint bid_of(uint node, uint request) {
	return (request >> NODE_INDEX_BITS << NODE_INDEX_BITS) | node;
}
