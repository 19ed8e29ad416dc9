// The exposure meter. Runs as one group.
// Reads a scatter of the canvas's levels; writes the typical level that exposure follows.
// "Typical" is the geometric mean weighted by level, so empty background does not count.
#include "lib/items.glsl"
#include "lib/random.glsl"
#include "render/constants.h"
#include "render/raster_picture.glsl"

layout(binding = 0) uniform sampler2D picture;
layout(std430, binding = 0) buffer Exposure { vec2 typical; };
// x is the weight of this reading. y is how far exposure had moved from the previous reading to
// the latest when the canvas was drawn.
layout(location = 0) uniform vec2 progress;

const uint SAMPLES = uint(METER_SAMPLES);
const float STOPS_MAX = 10.0;

shared vec2 sums[GROUP_SIZE];

#ifdef RASTER
layout(binding = 1) uniform sampler2D detail;
layout(binding = 2) uniform sampler2D ramp;

float level_at(vec2 at) {
	vec2 size = vec2(textureSize(detail, 0));
	at = (floor(at * size) + 0.5) / size;
	return raster_picture(textureLod(picture, at, 0.0), detail, ramp, at).a;
}
#else
float level_at(vec2 at) {
	return texelFetch(picture, ivec2(at * vec2(textureSize(picture, 0)) * 0.9999), 0).a;
}
#endif

void main() {
	uint lane = gl_LocalInvocationIndex;
	uint state = hash(lane);
	vec2 sum = vec2(0);
	for (uint i = 0u; i < SAMPLES; i++) {
		vec2 at = vec2(random(state), (float(i) + random(state)) / float(SAMPLES));
		float level = max(level_at(at), 1e-9);
		sum += level * vec2(log2(level), 1.0);
	}
	sums[lane] = sum;
	barrier();
	if (lane != 0u) {
		return;
	}
	for (int i = 1; i < GROUP_SIZE; i++) {
		sum += sums[i];
	}
	float now = mix(typical.x, typical.y, progress.y);
	float gain = p.exposure - p.auto_exposure * now;
	// An empty or broken picture leaves exposure where it is.
	float reading = sum.y > 1e-3 && sum.y < 1e12 ? sum.x / sum.y - gain : now;
	float next = mix(typical.y, clamp(reading, -STOPS_MAX, STOPS_MAX), progress.x);
	typical = vec2(progress.x == 1.0 ? next : typical.y, next);
}
