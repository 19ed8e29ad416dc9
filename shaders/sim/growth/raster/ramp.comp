// Fills the ramp. Reads the palette and the exposure, and writes the colour of each tone.
#include "lib/items.glsl"
#include "lib/raster.glsl"
#include "sim/growth/raster/levels.glsl"
#include "sim/growth/view.glsl"

// A level above that of well-lit bark is taken for glow.
const float BARK_LEVEL = 1.8;
// About the highest level of the surroundings, which the meter leaves out, at a `backdrop` of 1.
const float SURROUNDINGS_LEVEL = 0.26;

void main() {
	uint entry = item_index();
	if (entry >= uint(RAMP_SIZE)) {
		return;
	}
	float exposed = exposed_of(ramp_level(entry) / TONE_SPAN);
	float level = exposed / exposure_gain();
	vec3 light = light_of(exposed, max(level - BARK_LEVEL, 0.0) / GLOW_LEVEL);
	float is_plant = smoothstep(0.8, 1.2, level / (SURROUNDINGS_LEVEL * p.backdrop + 1e-3));
	paint_ramp(entry, sqrt(light), 0.0, is_plant * exposed);
}
