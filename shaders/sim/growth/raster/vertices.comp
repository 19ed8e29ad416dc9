// Makes the vertex input, with a thread for each node, one for the spare vertex that unused indices
// name, and one for each tip. Reads the nodes, the tips and the sky volume. Writes the vertices of
// the mesh and of the lights, and how many indices each node will write, for the prefix sum.
#include "lib/items.glsl"
#include "sim/growth/projection.glsl"
#include "sim/growth/raster/buffers.glsl"
#include "sim/growth/raster/levels.glsl"
#include "sim/growth/raster/primitives.glsl"
#include "sim/growth/tip_light.glsl"

layout(std430, binding = 5) writeonly buffer Vertices { MeshVertex vertices[]; };
layout(std430, binding = 6) writeonly buffer Lights { LightVertex lights[]; };
layout(std430, binding = 7) writeonly buffer Counts { uint counts[]; };

// Wires that cross add up towards this tone.
const float WIRE_TONE = 0.88;
// The most that a line's profile bulges, on a dark and on a light background. More looks jagged.
const vec2 BULGE_MAX = vec2(0.55, 0.3);

// From a nearness, 0..1, which leaves room for lines and lights in front.
float depth_of(float nearness) {
	return 0.95 - 1.9 * nearness;
}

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

// `behind` is the level of the surroundings.
MeshVertex mesh_vertex(Vertex vertex, float behind) {
	bool is_wire = p.style == STYLE_WIRE;
	float gain = exposure_gain();
	float level = vertex.level + GLOW_LEVEL * vertex.glow;
	float width = (is_wire ? wire_width() : min(vertex.radius, 1.0)) * vertex.presence;
	float backdrop = tone(gain * behind);
	float own = is_wire ? max(WIRE_TONE, backdrop + 0.01) : tone(gain * level);
	// A line is as opaque as it must be to give the tone of a pixel that has its share of the level.
	float mixed = tone(gain * (behind * max(1.0 - width, 0.0) + width * level)) - backdrop;
	float opacity = abs(own - backdrop) > 1e-4 ? mixed / (own - backdrop) : width;
	float bulge = min(mixed / (1.0 - backdrop), is_background_light() ? BULGE_MAX.y : BULGE_MAX.x);
	uint shade = packUnorm2x16(vec2(detail_level(own, backdrop), 0)) & ~THICK_BIT;
	shade |= vertex.radius >= TRIANGLE_RADIUS_MIN ? THICK_BIT : 0u;
	shade |= packUnorm4x8(vec4(0, 0, opacity, bulge));
	float depth = vertex.presence > 0.0 ? depth_of(vertex.at.z) : DEPTH_HIDDEN;
	return MeshVertex(vec3(vertex.at.xy, depth), shade);
}

LightVertex light_vertex(uint tip, Vertex vertex, float behind) {
	TipLight light = tip_light(tip, vertex);
	float gain = exposure_gain();
	float depth = light.strength > STRENGTH_MIN ? depth_of(vertex.at.z + 1.75 * DEPTH_SLACK)
		: DEPTH_HIDDEN;
	float odds = pow(max(gain * GLOW_LEVEL * light.strength, 1e-9), p.contrast);
	return LightVertex(vec3(vertex.at.xy, depth), light.reach,
		detail_level(1.0, tone(gain * behind)), odds, vec2(0));
}

void main() {
	uint item = item_index();
	bool is_node = item < plant.count[u.newer];
	uint tip = item - u.nodes_max - 1u;
	if (item < u.nodes_max) {
		counts[item] = is_node ? count_indices(item) : 0u;
	} else if (item == u.nodes_max) {
		vertices[item] = MeshVertex(vec3(-16, -16, DEPTH_HIDDEN), 0u);
	}
	bool is_tip = tip < u.tips && plant.tips[tip].start_step != 0u;
	if (!is_node && !is_tip) {
		if (tip < u.tips) {
			lights[tip] = LightVertex(vec3(-16, -16, DEPTH_HIDDEN), 1.0, 0.0, 0.0, vec2(0));
		}
		return;
	}
	View v = view();
	Vertex vertex = project(v, is_node ? item : plant.tips[tip].node);
	float behind = surroundings(v, vertex.at.xy);
	if (is_node) {
		vertices[item] = mesh_vertex(vertex, behind);
	} else {
		lights[tip] = light_vertex(tip, vertex, behind);
	}
}
