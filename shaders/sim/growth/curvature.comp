// Measures the mesh's curvature, which relax.comp then resists. Reads the previous nodes, and
// writes the curvature of each warm one. Measured in relax.comp itself, a neighbour's curvature
// would be a step late, and the mesh would shiver.
#include "lib/items.glsl"
#include "sim/growth/mesh.glsl"

void main() {
	uint node = item_index();
	if (node >= plant.count[1u - u.newer] || previous[node].heat == 0) {
		return;
	}
	uint size = ring_size(node);
	vec3 at = previous[node].at;
	vec3 sum = vec3(0);
	bool on_rim = false;
	for (uint slot = 0u; slot < size; slot++) {
		uint other = ring_at(node, size, slot);
		on_rim = on_rim || other == NO_NODE;
		sum += other == NO_NODE ? vec3(0) : previous[other].at - at;
	}
	vec3 normal = unpack_normal(previous[node].normal);
	previous[node].curvature = on_rim ? 0.0 : dot(sum, normal) / float(size);
}
