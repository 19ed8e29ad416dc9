/* The last pass: one or two canvases to a screen, mixed in linear light. */
#pragma once

#include "render/canvas.h"
#include "render/limiter.h"
#include "render/screen.h"

struct presenter {
	struct limiter limiter;
	struct screen_textures textures;
	GLuint programs[SHAPING_COUNT][2]; /* for one deck and for two; 0 until one is needed */
	int width, height; /* of the canvas */
};

struct layer {
	const struct canvas *canvas;
	double glow, vignette, brightness;
};

struct composition {
	struct layer layers[2];
	int layer_count;
	double progress; /* from the first layer to the second */
	bool dissolve; /* the pictures' structure decides which pixels change first */
	double dim; /* takes this share of the light from the whole picture */
	int64_t elapsed; /* ns since the last frame that was drawn */
	bool limit_flashes;
};

/* For an upright canvas. Sets gpu->failed on failure. Call presenter_finish either way. */
void presenter_init(struct presenter *presenter, struct gpu *gpu, int width, int height);
/* Also safe on one that is all zeros. */
void presenter_finish(struct presenter *presenter);
/* Takes the screens' masks, and builds what their views need. Sets gpu->failed on failure. */
void presenter_load(struct presenter *presenter, const struct layout *layout);

/*
 * Begins the next frame, once for all screens. The first with `limit_flashes`, ever or after one
 * without, is not held.
 */
void presenter_advance(struct presenter *presenter, const struct composition *composition);
/* Draws a view of that frame, given its composition, as often as is wanted. */
void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target);
/* Both, for the whole canvas at its own size. */
void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer);

/* Builds it if need be. 0, and sets gpu->failed, if it cannot. */
GLuint presenter_program(struct presenter *presenter, enum shaping shaping, int decks);
