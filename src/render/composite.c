/* Runs the pass that blends a deck's layers into one picture. */
#include "render/composite.h"

#include "gpu/compute.h"
#include "gpu/program.h"

/* The uniforms of shaders/render/composite.comp. The first three have an element for each layer. */
enum {
	LOCATION_LOOKS = 0,
	LOCATION_BLENDS = LAYERS_MAX,
	LOCATION_OPACITIES = 2 * LAYERS_MAX,
	LOCATION_LAYER_COUNT = 3 * LAYERS_MAX,
};

#define PICTURE_TEXTURE_UNITS 0
#define GLOW_TEXTURE_UNITS LAYERS_MAX

const struct pass_list composite_passes = {
	.name = "composite",
	.passes = &(const struct pass){.path = "render/composite.comp"},
	.count = 1,
	.includes = {&glow_passes},
};

void composite_init(struct composite *composite, struct gpu *gpu, int width, int height) {
	*composite = (struct composite){.width = width, .height = height};
	pool_init(&composite->pool, gpu);
	composite->picture =
		pool_texture(&composite->pool, GL_RGBA16F, width, height, GL_CLAMP_TO_EDGE);
	glow_init(&composite->glow, &composite->pool, width, height);
	composite->program = programs_get(gpu, &composite_passes, 0);
}

void composite_finish(struct composite *composite) {
	pool_finish(&composite->pool);
}

void composite_draw(struct composite *composite, const struct composite_layer *layers, int count) {
	glUseProgram(*composite->program);
	glUniform1i(LOCATION_LAYER_COUNT, count);
	/* Spare units repeat a layer, so that none holds a texture that this pass writes. */
	for (int i = 0; i < LAYERS_MAX; i++) {
		const struct composite_layer *layer = &layers[i % count];
		bind_texture(PICTURE_TEXTURE_UNITS + i, layer->input.picture);
		bind_texture(GLOW_TEXTURE_UNITS + i, layer->input.small_copies->blurred);
		mix_input_set_look(&layer->input, LOCATION_LOOKS + i);
		glUniform1i(LOCATION_BLENDS + i, layer->blend);
		glUniform1f(LOCATION_OPACITIES + i, (float)layer->opacity);
	}
	bind_image(0, composite->picture, GL_RGBA16F);
	compute_pixels(*composite->program, composite->width, composite->height);
	compute_barrier();
	glow_update(&composite->glow, composite->picture, &(struct raster){0});
}

struct mix_input composite_mix_input(const struct composite *composite) {
	return (struct mix_input){
		composite->picture, composite->width, composite->height, &composite->glow, .brightness = 1};
}
