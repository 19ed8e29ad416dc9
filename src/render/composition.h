/* What one frame of the wall is made of, and how it reaches shaders/render/compose.glsl. */
#pragma once

#include "render/constants.h"
#include "render/mix_input.h"

/* The first of each array of samplers in compose.glsl, which has an element for each deck. */
#define PICTURE_TEXTURE_UNITS 0
#define GLOW_TEXTURE_UNITS 2
#define COVER_TEXTURE_UNITS 5
#define DETAIL_TEXTURE_UNITS 8
#define RAMP_TEXTURE_UNITS 10

struct composition {
	struct mix_input decks[DECK_COUNT];
	int deck_count;
	double progress; /* of the crossfade from the first deck to the second, 0..1 */
	bool dissolve; /* the pictures' structure decides which pixels change first */
	double dim; /* takes this share of the light from the whole wall */
	int64_t elapsed; /* ns since the last frame that was drawn */
	bool limit_flashes;
};

/* Whether every deck is on the raster path. */
bool composition_is_raster(const struct composition *composition);

/*
 * Uses a program that includes compose.glsl for this many decks, and sets all that the file
 * declares. If the composition has fewer, its deck is repeated. With `small`, the program reads the
 * decks' small pictures.
 */
void composition_use(const struct composition *composition, GLuint program, int decks, bool small);
