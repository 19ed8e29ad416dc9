#include "render/present.h"

#include "base/clock.h"
#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The share of a dissolve by which its first pixels lead its last. */
#define DISSOLVE_LEAD 0.8F

/* As in shaders/render/compose.glsl and present.frag. */
enum {
	LOCATION_LOOK,
	LOCATION_FADE = LOCATION_LOOK + 2,
	LOCATION_MASTER,
	LOCATION_ORIENTATION,
	LOCATION_LIMITING,
};

#define HELD_TEXTURE_UNIT 4
#define COVER_TEXTURE_UNIT 5

void presenter_init(
	struct presenter *presenter, struct gpu *gpu, int width, int height, int rotate) {
	static const struct shader_options two_decks = {.defines = "TWO_DECKS"};
	*presenter = (struct presenter){.width = width, .height = height, .rotate = rotate};
	presenter->programs[0] = program_get(gpu, "render/present.frag", NULL);
	presenter->programs[1] = program_get(gpu, "render/present.frag", &two_decks);
	bool sideways = rotate % 180 != 0;
	limiter_init(&presenter->limiter, gpu, sideways ? height : width, sideways ? width : height);
}

void presenter_finish(struct presenter *presenter) {
	limiter_finish(&presenter->limiter);
}

/* Sets all that compose.glsl declares. The limiter's program always takes two small pictures. */
static void use_composition(GLuint program, const struct composition *composition, bool small) {
	glUseProgram(program);
	int decks = small ? 2 : composition->layer_count;
	for (int i = 0; i < decks; i++) {
		const struct layer *layer = &composition->layers[i % composition->layer_count];
		bind_texture(2 * i, small ? layer->canvas->small : layer->canvas->picture);
		bind_texture(2 * i + 1, layer->canvas->glow[0]);
		bind_texture(COVER_TEXTURE_UNIT + i, layer->canvas->cover);
		glUniform3f(LOCATION_LOOK + i, (float)(layer->glow / (1 + layer->glow)),
			(float)layer->vignette, (float)layer->brightness);
	}
	if (decks == 2) {
		glUniform2f(
			LOCATION_FADE, (float)composition->progress, composition->dissolve ? DISSOLVE_LEAD : 0);
	}
	glUniform1f(LOCATION_MASTER, (float)(1 - clamp(composition->dim, 0, 1)));
}

void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer) {
	if (composition->limit_flashes) {
		use_composition(presenter->limiter.programs.measure, composition, true);
		limiter_advance(&presenter->limiter, ns_to_seconds(composition->elapsed));
	} else {
		presenter->limiter.running = false;
	}
	presenter_repeat(presenter, composition, framebuffer);
}

void presenter_repeat(
	const struct presenter *presenter, const struct composition *composition, GLuint framebuffer) {
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	/* Spares a tiled GPU from loading the old picture. */
	GLenum attachment = framebuffer ? GL_COLOR_ATTACHMENT0 : GL_COLOR;
	glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &attachment);
	glViewport(0, 0, presenter->width, presenter->height);
	use_composition(presenter->programs[composition->layer_count - 1], composition, false);

	/* The screen's y runs up and the canvas's down. */
	float c = 0.5F * (float)round(cos(radians(presenter->rotate)));
	float s = 0.5F * (float)round(sin(radians(presenter->rotate)));
	glUniformMatrix2fv(LOCATION_ORIENTATION, 1, GL_FALSE, (const float[]){c, -s, -s, -c});
	bind_texture(HELD_TEXTURE_UNIT, presenter->limiter.held);
	glUniform1i(LOCATION_LIMITING, presenter->limiter.running);
	draw_viewport();
}
