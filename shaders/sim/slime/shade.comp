// Draws on the compute path. Reads the trail and the displayed density of the last two steps, and
// paints the canvas.
#include "lib/pixels.glsl"
#include "sim/slime/shading.glsl"

void main() {
	ivec2 pixel = pixel_index();
	if (outside(pixel, canvas.size)) {
		return;
	}
	Look look = look_at((vec2(pixel) + 0.5) * u.cell_size, p.relief);
#ifdef SPECIES
	vec3 light = towards(species_tint(look.levels), look.tone);
#else
	vec3 light = palette(look.tone);
#endif
	paint(pixel, light * exp2(look.front * front_share(look.tone)), look.exposed);
}
