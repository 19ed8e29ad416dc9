#include "render/present.h"

#include "base/maths.h"
#include "gpu/compute.h"
#include "gpu/program.h"

/* The share of a dissolve by which its first pixels lead its last. */
#define DISSOLVE_LEAD 0.8F

enum {
	LOCATION_ORIENTATION,
	LOCATION_LOOK,
	LOCATION_FADE = LOCATION_LOOK + 2,
};

void presenter_init(
	struct presenter *presenter, struct gpu *gpu, int width, int height, int rotate) {
	static const struct shader_options two_decks = {.defines = "TWO_DECKS"};
	*presenter = (struct presenter){.width = width, .height = height, .rotate = rotate};
	presenter->programs[0] = program_get(gpu, "render/present.frag", NULL);
	presenter->programs[1] = program_get(gpu, "render/present.frag", &two_decks);
}

void presenter_draw(
	const struct presenter *presenter, const struct composition *composition, GLuint framebuffer) {
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	/* Spares a tiled GPU from loading the old picture. */
	GLenum attachment = framebuffer ? GL_COLOR_ATTACHMENT0 : GL_COLOR;
	glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &attachment);
	glViewport(0, 0, presenter->width, presenter->height);
	glUseProgram(presenter->programs[composition->layer_count - 1]);

	/* The screen's y runs up and the canvas's down. */
	float c = 0.5F * (float)round(cos(radians(presenter->rotate)));
	float s = 0.5F * (float)round(sin(radians(presenter->rotate)));
	glUniformMatrix2fv(LOCATION_ORIENTATION, 1, GL_FALSE, (const float[]){c, -s, -s, -c});

	for (int i = 0; i < composition->layer_count; i++) {
		const struct layer *layer = &composition->layers[i];
		bind_texture(2 * i, layer->canvas->picture);
		bind_texture(2 * i + 1, layer->canvas->glow[0]);
		glUniform3f(LOCATION_LOOK + i, (float)(layer->glow / (1 + layer->glow)),
			(float)layer->vignette, (float)layer->brightness);
	}
	if (composition->layer_count == 2) {
		glUniform2f(
			LOCATION_FADE, (float)composition->progress, composition->dissolve ? DISSOLVE_LEAD : 0);
	}
	glDrawArrays(GL_TRIANGLES, 0, 3);
}
