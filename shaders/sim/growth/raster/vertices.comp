// Makes the vertex input, with a thread for each node, one for the spare vertex that unused indices
// name, and one for each tip. Reads the nodes, the tips and the sky volume. Writes the vertices of
// the mesh and of the lights, and how many indices each node will write, for the prefix sum.
#include "lib/items.glsl"
#include "sim/growth/projection.glsl"
#include "sim/growth/raster/buffers.glsl"
#include "sim/growth/raster/camera.glsl"
#include "sim/growth/raster/levels.glsl"
#include "sim/growth/raster/polyp.glsl"
#include "sim/growth/raster/primitives.glsl"
#include "sim/growth/raster/smoothing.glsl"
#include "sim/growth/tip_light.glsl"

layout(std430, binding = 5) writeonly buffer Vertices { MeshVertex vertices[]; };
layout(std430, binding = 6) writeonly buffer Lights { LightVertex lights[]; };
layout(std430, binding = 7) writeonly buffer Counts { uint counts[]; };

// Wires that cross add up towards this tone.
const float WIRE_TONE = 0.88;
// In pixels. A smaller light would look square, and twinkle as it moved.
const float LIGHT_RADIUS_MIN = 1.7;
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

// `inner` is the level of the vertex's other side, and `behind` that of the surroundings.
MeshVertex mesh_vertex(Vertex vertex, float inner, float behind, vec2 polyp) {
	bool is_wire = p.style == STYLE_WIRE;
	float gain = exposure_gain();
	float stout = is_wire ? 0.0 : is_two_sided() ? 1.0 : rising(POLYP_GIRTHS, p.girth);
	float shading = hollow_shading(MEAN_OCCLUSION * stout * vertex.presence);
	vec2 levels = shading * vec2(vertex.level, inner) + GLOW_LEVEL * vertex.glow;
	// Where the plant ends, it takes the level of the ground as well as that of the air.
	levels = mix(vec2(behind), levels, min(4.0 * vertex.presence, 1.0));
	float backdrop = tone(gain * behind);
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
	uint depth = packUnorm2x16(vec2(1.0 - vertex.at.z, 0));
	return MeshVertex(vertex.at.xy, depth | packSnorm4x8(vec4(0, 0, polyp)),
		packUnorm4x8(vec4(shade, 0)) | flags);
}

LightVertex light_vertex(uint tip, Vertex vertex, float behind) {
	TipLight light = tip_light(tip, vertex, LIGHT_RADIUS_MIN);
	float gain = exposure_gain();
	float odds = pow(max(gain * GLOW_LEVEL * light.strength, 1e-9), p.contrast);
	return LightVertex(light.strength > STRENGTH_MIN ? vertex.at.xy : NOWHERE,
		max(1.0 - vertex.at.z - 2.0 * DEPTH_SLACK, 0.0), light.reach,
		detail_level(1.0, tone(gain * behind)), odds);
}

void main() {
	uint item = item_index();
	bool is_node = item < plant.count[u.newer];
	uint tip = item - u.nodes_max - 1u;
	if (item < u.nodes_max) {
		counts[item] = is_node ? count_indices(item) : 0u;
	}
	if (!is_node && item <= u.nodes_max) {
		vertices[item] = MeshVertex(NOWHERE, 0u, 0u);
	}
	bool is_tip = tip < u.tips && plant.tips[tip].start_step != 0u;
	if (!is_node && !is_tip) {
		if (tip < u.tips) {
			lights[tip] = LightVertex(NOWHERE, 0.0, 1.0, 0.0, 0.0);
		}
		return;
	}
	uint node = is_node ? item : plant.tips[tip].node;
	Deformed shown = deform(node, 1.0 - canvas.blend);
	vec3 normal = unpack_normal(current[node].normal);
	smooth_skin(node, shown, normal);
	View v = camera.view;
	// A wire has only one level, which is that of the side that faces us.
	normal *= p.style == STYLE_WIRE && is_two_sided() && dot(normal, v.back) < 0.0 ? -1.0 : 1.0;
	Vertex vertex = project(v, node, shown, normal);
	float behind = surroundings(v, vertex.at.xy);
	if (is_tip) {
		lights[tip] = light_vertex(tip, vertex, behind);
		return;
	}
	float inner = vertex.level;
	if (is_two_sided()) {
		inner = mix(backdrop_at(vertex.at.xy), surface_level(v, shown.at, -normal), vertex.clarity);
	}
	vertices[node] = mesh_vertex(vertex, inner, behind, polyp_at(v, node, shown, normal, vertex));
}
