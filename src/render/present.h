/* The last pass: one or two canvases to the screen, mixed in linear light. */
#pragma once

#include "render/canvas.h"

struct presenter {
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
};

/* `rotate` is in degrees clockwise. Sets gpu->failed on failure. */
void presenter_init(
	struct presenter *presenter, struct gpu *gpu, int width, int height, int rotate);

void presenter_draw(
	const struct presenter *presenter, const struct composition *composition, GLuint framebuffer);
