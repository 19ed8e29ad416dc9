// Prepares the ramps for present_raster.frag. Reads each deck's ramp and glow. Writes the ramp with
// the deck's brightness, its highlight roll-off and its share of the crossfade applied. Each row is
// for one level of the other deck, so that a dissolve costs the last pass nothing.
#include "lib/items.glsl"
#include "render/grade.glsl"

layout(rgba16f, binding = 0) writeonly uniform image2D graded[DECK_COUNT];

// How dense a deck is at the level that a row stands for.
float density_in_row(sampler2D ramp, int deck, float row) {
	float level = row < 1.0 ? 0.0 : looks[deck].w * (row + 0.5) / float(GRADED_ROWS);
	float exposed = ramp_at(ramp, level, 1).r;
	return GRADED_DENSITY_GAIN * exposed / (1.0 + exposed);
}

// The density as the other deck's rows give it, so that the two decks' shares add up to 1.
float density_at(sampler2D ramp, int deck, float level) {
	const float ROWS = float(GRADED_ROWS);
	float row = clamp(ROWS * level / looks[deck].w - 0.5, 0.0, ROWS - 1.0);
	return mix(density_in_row(ramp, deck, floor(row)), density_in_row(ramp, deck, floor(row) + 1.0),
		fract(row));
}

vec4 graded_entry(sampler2D own, sampler2D other, sampler2D glow, int deck, ivec2 texel) {
	// The last pass uses a level as a texture coordinate, which reaches the first entry at 0.
	float level = texel.x == 0 ? 0.0 : (float(texel.x) + 0.5) / float(GRADED_SIZE);
	float denser = 0.0;
	if (fade.y != 0.0) {
		denser = density_at(own, deck, level) - density_in_row(other, 1 - deck, float(texel.y));
	}
	float share = deck == 0 ? 1.0 - incoming_share(-denser) : incoming_share(denser);

	vec4 entry = ramp_at(own, level, 0);
	Finish f = finish_typical(light_of_entry(entry, vec3(RASTER_TYPICAL_TINT)), glow, looks[deck]);
	float weight = entry.a * sqrt(looks[deck].x * f.scale * share * master);
	return vec4(sqrt(finished_light(f, share * master)) - weight * RASTER_TYPICAL_TINT, weight);
}

void main() {
	int row = int(item_index()) / GRADED_SIZE;
	ivec2 texel = ivec2(int(item_index()) % GRADED_SIZE, row % GRADED_ROWS);
	if (row < GRADED_ROWS) {
		imageStore(graded[0], texel, graded_entry(ramps[0], ramps[1], glows[0], 0, texel));
	} else {
		imageStore(graded[1], texel, graded_entry(ramps[1], ramps[0], glows[1], 1, texel));
	}
}
