/* The textures that systems share, and their entries for a pass list's `textures`. */
#pragma once

#include "sim/sim.h"

#define SIM_PALETTE_TEXTURE \
	{ "palette_texture", .power_of_two = true }
#define SIM_NOISE_TEXTURE \
	{ "noise_lattice", GL_R16F, GL_REPEAT, .power_of_two = true }

/*
 * Returns the preset's image as a texture, or one black texel if it has none. `fit` receives the
 * factors with which shaders/lib/image.glsl fits the whole image into the picture.
 */
GLuint sim_image_texture(struct sim *sim, float fit[2]);

/* Returns the lattice of shaders/lib/noise.glsl, for passes that define NOISE_TEXTURE. */
GLuint sim_noise_texture(struct sim *sim);
