// Reads the trail, and writes its average over a sensor's disc. Averaging once for each cell is
// cheaper than averaging for three sensors of each agent. Runs only while `sensor_size` is above 0.
#include "lib/pixels.glsl"
#include "sim/slime/slime.glsl"

layout(binding = 0) uniform sampler2D trail;
layout(NARROW_FORMAT, binding = 0) writeonly uniform image2D averaged;

void main() {
	if (outside(pixel_index(), u.field)) {
		return;
	}
	vec2 place = (vec2(pixel_index()) + 0.5) / vec2(u.field);
	Level sum = level_at(trail, place);
	for (int i = 0; i < SLIME_SENSOR_SAMPLES; i++) {
		float angle = TAU * float(i) / float(SLIME_SENSOR_SAMPLES);
		vec2 aside = direction(angle) * SLIME_SENSOR_RING * p.sensor_size;
		sum += level_at(trail, place + aside * u.per_px);
	}
	imageStore(averaged, pixel_index(), vec4(sum / float(SLIME_SENSOR_SAMPLES + 1)));
}
