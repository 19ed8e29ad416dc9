// The guide field: for each flock, a coarse box that moves with it, and holds the velocity that
// suits the flock as a whole. News travels too slowly from bird to bird to shape a large flock.
#include "sim/murmuration/murmuration.glsl"

const ivec3 GUIDE_NODES = ivec3(40, 20, 40);
const int GUIDE_NODE_COUNT = GUIDE_NODES.x * GUIDE_NODES.y * GUIDE_NODES.z;
// Between nodes, in flock sizes.
const float GUIDE_CELL = 0.15;
const uint GUIDE_INTERVAL = 3u;
const uint WEIGHED_MAX = 32768u;
const float MASS_UNIT = 1024.0;

// In nodes, from the box's first.
vec3 guide_coordinates(vec3 position, int flock) {
	return (position - scene.flocks[flock].centre.xyz) / (GUIDE_CELL * u.size) +
		0.5 * vec3(GUIDE_NODES - 1);
}

// Mass is gathered in one half of its buffer while the other half is wiped.
int mass_index(ivec3 node, int flock, bool spare) {
	int side = int(u.step / GUIDE_INTERVAL + uint(spare)) & 1;
	return (flock * 2 + side) * GUIDE_NODE_COUNT +
		(node.z * GUIDE_NODES.y + node.y) * GUIDE_NODES.x + node.x;
}
