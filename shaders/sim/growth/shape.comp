// For a dump. Reads the nodes; writes each one's place, whether it is a source, and its velocity.
#include "lib/items.glsl"
#include "sim/growth/posture.glsl"

layout(std430, binding = 5) writeonly buffer Shapes { vec4 shapes[]; };

void main() {
	uint node = item_index();
	if (node < plant.count[s.side]) {
		vec3 at = posture(node, 0.0).at;
		uint owner = fresh[node].owner;
		bool source = plant.tips[owner].wake != 0u && plant.tips[owner].node == node;
		shapes[2u * node] = vec4(at, source);
		shapes[2u * node + 1u] = vec4((at - posture(node, 1.0).at) / DT, 0);
	}
}
