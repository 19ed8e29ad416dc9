/* Uploads a preset's image, and the noise lattice, into a sim's pool. */
#include "sim/textures.h"

#include "base/maths.h"

GLuint sim_image_texture(struct sim *sim, float fit[2]) {
	static const uint8_t black = 0;
	static const struct image none = {&black, 1, 1};
	const struct image *image = sim->assets->image.pixels ? &sim->assets->image : &none;
	double scale = fmin(sim->world_width / image->width, sim->world_height / image->height);
	fit[0] = (float)(sim->world_width / (image->width * scale));
	fit[1] = (float)(sim->world_height / (image->height * scale));
	return pool_mask(&sim->pool, GL_R8, image->width, image->height, image->pixels);
}

GLuint sim_noise_texture(struct sim *sim) {
	float lattice[NOISE_PERIOD * NOISE_PERIOD];
	for (uint32_t i = 0; i < COUNT_OF(lattice); i++) {
		/* This is `hash` of shaders/lib/random.glsl, whose first shift does nothing here. */
		uint32_t x = (i + 1) * 0x85ebca6bU;
		x = (x ^ (x >> 13)) * 0xc2b2ae35U;
		lattice[i] = (float)(x ^ (x >> 16)) * 0x1p-32F;
	}
	GLuint texture = pool_texture(&sim->pool, GL_R16F, NOISE_PERIOD, NOISE_PERIOD, GL_REPEAT);
	if (!sim->pool.gpu->failed) {
		glTexSubImage2D(
			GL_TEXTURE_2D, 0, 0, 0, NOISE_PERIOD, NOISE_PERIOD, GL_RED, GL_FLOAT, lattice);
	}
	return texture;
}
