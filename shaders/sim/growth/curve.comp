// Reads the old nodes; writes how curved the skin is at each warm one, for relax.comp to resist.
// Worked out there, it would be a step late, and the skin would shiver.
#include "lib/items.glsl"
#include "sim/growth/mesh.glsl"

void main() {
	uint node = item_index();
	if (node >= plant.count[1u - s.side] || old[node].heat == 0) {
		return;
	}
	uint size = ring_size(node);
	vec3 at = old[node].at;
	vec3 sum = vec3(0);
	bool on_rim = false;
	for (uint slot = 0u; slot < size; slot++) {
		uint other = ring_at(node, size, slot);
		on_rim = on_rim || other == NONE;
		sum += other == NONE ? vec3(0) : old[other].at - at;
	}
	old[node].curve = on_rim ? 0.0 : dot(sum, unpack_normal(old[node].normal)) / float(size);
}
