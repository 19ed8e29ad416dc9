// The layout of the guide field: for each flock, a coarse 3D grid that moves with the flock and
// holds the velocity that birds there should have. Local rules alone cannot shape a large flock,
// because a change passes too slowly from bird to bird.
#include "sim/murmuration/murmuration.glsl"

const ivec3 GUIDE_NODES = ivec3(GUIDE_WIDTH, GUIDE_HEIGHT, GUIDE_WIDTH);
const int GUIDE_NODE_COUNT = GUIDE_NODES.x * GUIDE_NODES.y * GUIDE_NODES.z;
// The count that stands for one bird in the mass buffer.
const float MASS_UNIT = 1024.0;

// A position in the flock's guide field, in nodes from its first corner.
vec3 guide_coordinates(vec3 position, int flock) {
	return (position - scene.flocks[flock].centre.xyz) / (GUIDE_CELL * u.size) +
		0.5 * vec3(GUIDE_NODES - 1);
}

// Mass is gathered in one half of its buffer while the other, spare half is cleared.
int mass_side(bool spare) {
	return int(quotient(u.step, GUIDE_INTERVAL) + uint(spare)) & 1;
}

int mass_index(ivec3 node, int flock, bool spare) {
	return (flock * 2 + mass_side(spare)) * GUIDE_NODE_COUNT +
		(node.z * GUIDE_NODES.y + node.y) * GUIDE_NODES.x + node.x;
}
