/*
 * The picture of a deck that has several layers: their canvases, blended in linear light from the
 * bottom layer up. A deck of one layer has no composite, and shows that layer's canvas directly.
 */
#pragma once

#include "render/constants.h"
#include "render/mix_input.h"

extern const struct pass_list composite_passes;

struct composite {
	struct pool pool;
	int width, height;
	GLuint picture;
	const GLuint *program;
	struct glow glow;
};

struct composite_layer {
	struct mix_input input;
	int blend; /* COMPOSITE_NORMAL, or another mode of shaders/render/constants.h */
	double opacity; /* 0..1 */
};

/* Sets gpu->failed on failure. Call composite_finish either way; it is safe on all zeros. */
void composite_init(struct composite *composite, struct gpu *gpu, int width, int height);
void composite_finish(struct composite *composite);

/* Blends up to LAYERS_MAX layers over black. Each is stretched to the composite's size. */
void composite_draw(struct composite *composite, const struct composite_layer *layers, int count);

/* The composite with a neutral look, because each layer's own look is already in it. */
struct mix_input composite_mix_input(const struct composite *composite);
