// The first of ink's passes on the raster path. Reads the palette and the exposure. Writes the
// ramp, and the block that factors.glsl describes.
#include "lib/items.glsl"
#include "lib/raster.glsl"
#include "sim/ink/level.glsl"

layout(std430, binding = 0) writeonly buffer InkFactors { vec4 factors[2]; };

// The shares of the trails and of the agents that the canvas shows.
layout(location = 0) uniform vec2 shares;

// The last entries reach this many times the range, so that what is clipped is already near its end
// colour.
#ifndef INK_RAMP_TOP
#define INK_RAMP_TOP 2.0
#endif

float exposed_at(float level) {
	return ink_range() * level / (1.0 - (1.0 - 1.0 / INK_RAMP_TOP) * square(square(level)));
}

void main() {
	uint entry = item_index();
	if (entry == 0u) {
		factors[0] = vec4(trail_fading(), shares * vec2(p.trail_strength, 1) * ink_level());
		factors[1] = vec4(ink_range(), ink_level(), 0, 0);
	}
	float exposed = exposed_at(ramp_level(entry));
	float t = tone(exposed);
	// This is `towards`, without the part that the tint adds.
	float reach = TOWARDS_REACH * t;
	vec3 root = mix(sqrt(palette(t)), sqrt(palette(0.0)) * (1.0 - reach), ink_tint(t));
	paint_ramp(entry, root, ink_tint(t) * reach, exposed);
}
