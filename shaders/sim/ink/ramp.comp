// The first of ink's passes on the raster path. Reads the palette and the exposure. Writes the
// ramp, and the factors that soft.comp would otherwise work out for every pixel.
#include "lib/items.glsl"
#include "lib/raster.glsl"
#include "sim/ink/level.glsl"

layout(std430, binding = 0) writeonly buffer InkFactors { vec4 factors; };

// The share of the trails that the canvas shows. The system draws the rest into the detail.
layout(location = 0) uniform float soft_share;

// The last entries reach twice the range, so that what is clipped is already near its end colour.
float exposed_at(float level) {
	return ink_range() * level / (1.0 - 0.5 * square(square(level)));
}

void main() {
	uint entry = item_index();
	if (entry == 0u) {
		factors = vec4(trail_fading(), soft_share * p.trail_strength * ink_level(), ink_range());
	}
	float exposed = exposed_at(ramp_level(entry));
	float t = tone(exposed);
	// This is `towards`, without the part that the tint adds.
	float reach = TOWARDS_REACH * t;
	vec3 root = mix(sqrt(palette(t)), sqrt(palette(0.0)) * (1.0 - reach), ink_tint(t));
	paint_ramp(entry, root, ink_tint(t) * reach, exposed);
}
