/* The last pass: one or two canvases to the screen, mixed in linear light. */
#pragma once

#include "render/canvas.h"
#include "render/limiter.h"

struct presenter {
	struct limiter limiter;
	GLuint programs[2];
	int width, height;
	int rotate;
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

/* `rotate` is in degrees clockwise. Sets gpu->failed on failure. Call presenter_finish either way.
 */
void presenter_init(
	struct presenter *presenter, struct gpu *gpu, int width, int height, int rotate);
/* Also safe on one that is all zeros. */
void presenter_finish(struct presenter *presenter);

/* Draws the next frame. The first with `limit_flashes`, ever or after one without, is not held. */
void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer);
/* Draws the last frame again, given its composition, and leaves the flash limiter where it is. */
void presenter_repeat(
	const struct presenter *presenter, const struct composition *composition, GLuint framebuffer);
