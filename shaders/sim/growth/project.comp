// Projects and lights the nodes. Reads them and the sky volume, and writes a vertex for each.
#include "lib/items.glsl"
#include "sim/growth/projection.glsl"

layout(std430, binding = 5) writeonly buffer Vertices { Vertex vertices[]; };

void main() {
	uint node = item_index();
	if (node >= plant.count[u.newer]) {
		return;
	}
	View v = view();
	vec3 normal = unpack_normal(current[node].normal);
	normal *= is_two_sided() && dot(normal, v.back) < 0.0 ? -1.0 : 1.0;
	vertices[node] = project(v, node, deform(node, 1.0 - canvas.blend), normal);
}
