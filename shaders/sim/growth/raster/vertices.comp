// Makes the mesh's vertex input, with a thread for each node, and one for the spare vertex that
// unused indices name. Reads the nodes, the sky volume and the canvas. Writes the vertices, and how
// many indices each node will write, for the prefix sum.
#include "lib/items.glsl"
#include "sim/growth/projection.glsl"
#include "sim/growth/raster/buffers.glsl"
#include "sim/growth/raster/camera.glsl"
#include "sim/growth/raster/levels.glsl"
#include "sim/growth/raster/polyp.glsl"
#include "sim/growth/raster/primitives.glsl"
#include "sim/growth/raster/smoothing.glsl"

layout(std430, binding = 5) writeonly buffer Vertices { MeshVertex vertices[]; };
layout(std430, binding = 7) writeonly buffer Counts { uint counts[]; };
layout(binding = 0) uniform sampler2D soft;

// Wires that cross add up towards this tone.
const float WIRE_TONE = 0.88;
// The ambient occlusion that the compute path finds, on the whole, on leaves and stout branches,
// with that between their polyps. This path has no depths to look at, and takes it everywhere.
const float MEAN_OCCLUSION = 0.24;

uint count_indices(uint node) {
	uint size = ring_size(node);
	uint neighbour = ring_at(node, size, size - 1u);
	uint count = 0u;
	for (uint slot = 0u; slot < size; slot++) {
		uint next = rings[ring_start(node) + slot];
		count += uint(draws_primitive(node, neighbour, next));
		neighbour = next;
	}
	return count * indices_a_primitive();
}

// `inner` is the level of the vertex's other side.
MeshVertex mesh_vertex(Vertex vertex, float inner, vec2 polyp) {
	bool is_wire = p.style == STYLE_WIRE;
	float gain = exposure_gain();
	float backdrop = backdrop_tone(textureLod(soft, vertex.at.xy / picture_size(), 0.0).a);
	float behind = exposed_of(backdrop) / gain;
	float stout = is_wire ? 0.0 : is_two_sided() ? 1.0 : rising(POLYP_GIRTHS, p.girth);
	float shading = hollow_shading(MEAN_OCCLUSION * stout * vertex.presence);
	vec2 levels = shading * vec2(vertex.level, inner) + GLOW_LEVEL * vertex.glow;
	// Where the plant ends, it takes the level of the ground as well as that of the air.
	levels = mix(vec2(behind), levels, min(4.0 * vertex.presence, 1.0));
	vec2 tones = is_wire ? vec2(max(WIRE_TONE, backdrop + 0.01))
		: vec2(tone(gain * levels.x), tone(gain * levels.y));
	// A line is opaque enough to give the tone of a pixel that has its share of the level.
	float width = is_wire ? wire_width() / LINE_REACH : min(vertex.radius / LINE_REACH, 1.0);
	width *= vertex.presence;
	float line = is_wire ? levels.x : max(levels.x, levels.y);
	float mixed = tone(gain * (behind * max(1.0 - width, 0.0) + width * line)) - backdrop;
	float most = max(tones.x, tones.y) - backdrop;
	vec3 shade = vec3(detail_level(tones.x, backdrop), detail_level(tones.y, backdrop),
		abs(most) > 1e-4 ? mixed / most : width);
	uint flags = (vertex.presence > 0.0 ? SHOWN : 0u) |
		(vertex.radius >= TRIANGLE_RADIUS_MIN ? THICK : 0u);
	polyp.x *= square(square(vertex.presence));
	uint depth = packUnorm2x16(vec2(1.0 - vertex.at.z, 0));
	return MeshVertex(vertex.at.xy, depth | packSnorm4x8(vec4(0, 0, polyp)),
		packUnorm4x8(vec4(shade, 0)) | flags);
}

void main() {
	uint node = item_index();
	bool in_use = node < plant.count[u.newer];
	if (node < u.nodes_max) {
		counts[node] = in_use ? count_indices(node) : 0u;
	}
	if (!in_use) {
		if (node <= u.nodes_max) {
			vertices[node] = MeshVertex(NOWHERE, 0u, 0u);
		}
		return;
	}
	View v = camera.view;
	Deformed shown = deform(node, 1.0 - canvas.blend);
	vec3 normal = unpack_normal(current[node].normal);
	smooth_skin(node, shown, normal);
	// A wire has only one level, which is that of the side that faces us.
	normal *= p.style == STYLE_WIRE && is_two_sided() && dot(normal, v.back) < 0.0 ? -1.0 : 1.0;
	// These come first, because a Pi has too few registers to hold the normal until the end.
	vec2 polyp = polyp_at(v, node, shown, normal);
	float inner = is_two_sided() ? surface_level(v, shown.at, -normal) : 0.0;
	Vertex vertex = project(v, node, shown, normal);
	inner = is_two_sided() ? mix(backdrop_at(vertex.at.xy), inner, vertex.clarity) : vertex.level;
	vertices[node] = mesh_vertex(vertex, inner, polyp);
}
