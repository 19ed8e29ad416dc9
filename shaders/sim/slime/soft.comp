// Paints the raster path's canvas. Reads the trail and the displayed density, and writes the smooth
// part of the tone, with the tint of the species and of the fronts.
#define LAST_STEP
#include "lib/pixels.glsl"
#include "lib/raster.glsl"
#include "sim/slime/fibres.glsl"
#include "sim/slime/shading.glsl"

// The tone that fade.frag has taken from dense fibres in whole steps of 8 bits, which the canvas
// makes up. Faint fibres lose at most FAINT_LOSS of their tone.
layout(location = 1) uniform float fade_loss;
const float FAINT_LOSS = 0.5;
// The field is coarse, so the whole relief would put a halo on the lit side of each line.
const float RELIEF_SHARE = 0.5;

void paint_cell(ivec2 cell) {
	vec2 place = (vec2(cell) + 0.5) * u.cell_size;
	Look look = look_at(place, RELIEF_SHARE * p.relief);
	// Tints are square roots, so they take half the stops. A front's are few, so a line fits them.
	vec3 front = 0.5 * log(2.0) * look.front;
#ifdef SPECIES
	vec3 tint = sqrt(species_tint(look.levels)) * (1.0 + front);
#else
	vec3 tint = RASTER_TYPICAL_TINT + front;
#endif
	float fibres = fibre_part(mean_level(level_at(density, place)));
	paint_soft(cell, tint, look.tone - fibres + min(FAINT_LOSS * fibres, fade_loss));
}

// A thread paints several cells, which share what is worked out from the uniforms. v3d would not
// unroll a loop this long. A store past the canvas's edge does nothing.
void main() {
#ifdef SHOCKWAVES
	// A Mali has too few registers for several cells with shockwaves.
	paint_cell(pixel_index());
#else
	ivec2 first = pixel_index() * ivec2(1, SLIME_SOFT_BATCH);
	paint_cell(first);
	paint_cell(first + ivec2(0, 1));
	paint_cell(first + ivec2(0, 2));
#endif
}
