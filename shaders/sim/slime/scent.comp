// Reads the trail; writes its average over a sensor's disc. Doing so once a cell is cheaper than
// doing it for three sensors an agent. Runs only while sensors have a size.
#include "lib/pixels.glsl"
#include "sim/slime/slime.glsl"

layout(binding = 0) uniform sampler2D trail;
layout(NARROW_FORMAT, binding = 0) writeonly uniform image2D scent;

// Reads round the middle one, and how far out they are for the spread of an even disc.
const int RING = 6;
const float RING_RADIUS = 0.76;

void main() {
	if (outside(pixel_index(), u.field)) {
		return;
	}
	vec2 place = (vec2(pixel_index()) + 0.5) / vec2(u.field);
	Level sum = level_at(trail, place);
	for (int i = 0; i < RING; i++) {
		vec2 aside = direction(TAU * float(i) / float(RING)) * RING_RADIUS * p.sensor_size;
		sum += level_at(trail, place + aside * u.per_px);
	}
	imageStore(scent, pixel_index(), vec4(sum / float(RING + 1)));
}
