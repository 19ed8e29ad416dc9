// Makes the vertex input of the lights. Reads the tips, their nodes and the sky volume, and writes
// a vertex for each tip.
#include "lib/items.glsl"
#include "sim/growth/projection.glsl"
#include "sim/growth/raster/buffers.glsl"
#include "sim/growth/raster/camera.glsl"
#include "sim/growth/raster/levels.glsl"
#include "sim/growth/tip_light.glsl"

layout(std430, binding = 6) writeonly buffer Lights { LightVertex lights[]; };

// In pixels. A smaller light would look square, and twinkle as it moved.
const float LIGHT_RADIUS_MIN = 1.7;

LightVertex light_vertex(uint tip, Vertex vertex, float behind) {
	TipLight light = tip_light(tip, vertex, LIGHT_RADIUS_MIN);
	float gain = exposure_gain();
	float odds = pow(max(gain * GLOW_LEVEL * light.strength, 1e-9), p.contrast);
	return LightVertex(light.strength > STRENGTH_MIN ? vertex.at.xy : NOWHERE,
		max(1.0 - vertex.at.z - 2.0 * DEPTH_SLACK, 0.0), light.reach,
		detail_level(1.0, tone(gain * behind)), odds);
}

void main() {
	uint tip = item_index();
	if (tip >= u.tips) {
		return;
	}
	if (plant.tips[tip].start_step == 0u) {
		lights[tip] = LightVertex(NOWHERE, 0.0, 1.0, 0.0, 0.0);
		return;
	}
	uint node = plant.tips[tip].node;
	Vertex vertex = project(camera.view, node, deform(node, 1.0 - canvas.blend), vec3(0, 1, 0));
	lights[tip] = light_vertex(tip, vertex, surroundings(camera.view, vertex.at.xy));
}
