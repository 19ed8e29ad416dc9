/* Uploads a draw list and its font's atlas, and draws them over the picture. */
#define LOG_MODULE "overlay"
#include "render/overlay.h"

#include "base/log.h"
#include "gpu/compute.h"
#include "gpu/program.h"
#include "render/screen.h"

/* These locations and the texture unit match overlay.vert and overlay.frag. */
#define LOCATION_TO_VIEWPORT 0
enum {
	INPUT_PLACE,
	INPUT_SHAPE,
	INPUT_COLOUR,
	INPUT_COUNT,
};
#define ATLAS_TEXTURE_UNIT 7

const struct pass_list overlay_passes = {
	.name = "overlay",
	.passes = &(const struct pass){.path = "render/overlay.frag", .vertex = "render/overlay.vert"},
	.count = 1,
};

static void describe_inputs(const struct overlay *overlay) {
	glBindVertexArray(overlay->vertex_array);
	glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
	glVertexAttribFormat(INPUT_PLACE, 4, GL_FLOAT, GL_FALSE, offsetof(struct quad, x));
	glVertexAttribFormat(INPUT_SHAPE, 4, GL_FLOAT, GL_FALSE, offsetof(struct quad, atlas_x));
	glVertexAttribFormat(INPUT_COLOUR, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(struct quad, colour));
	for (GLuint input = 0; input < INPUT_COUNT; input++) {
		glVertexAttribBinding(input, 0);
		glEnableVertexAttribArray(input);
	}
	glBindVertexBuffer(0, overlay->buffer, 0, sizeof(struct quad));
	glVertexBindingDivisor(0, 1);
	glBindBuffer(GL_ARRAY_BUFFER, 0);
	glBindVertexArray(0);
}

bool overlay_init(struct overlay *overlay, struct gpu *gpu) {
	bool failed_before = gpu->failed;
	*overlay = (struct overlay){.gpu = gpu, .program = programs_get(gpu, &overlay_passes, 0)};
	gpu->failed = failed_before;
	if (!*overlay->program) {
		log_error("there will be no overlay, because its shaders do not build");
		return false;
	}
	glGenVertexArrays(1, &overlay->vertex_array);
	glGenBuffers(1, &overlay->buffer);
	describe_inputs(overlay);
	return true;
}

void overlay_finish(struct overlay *overlay) {
	if (overlay->gpu) {
		pool_finish(&overlay->atlas);
		glDeleteBuffers(1, &overlay->buffer);
		glDeleteVertexArrays(1, &overlay->vertex_array);
	}
	*overlay = (struct overlay){0};
}

bool overlay_set_font(struct overlay *overlay, struct font *font) {
	struct gpu *gpu = overlay->gpu;
	/* gpu->failed is put back afterwards, since a failed overlay must not stop the show. */
	bool failed_before = gpu->failed;
	gpu->failed = false;
	pool_finish(&overlay->atlas);
	pool_init(&overlay->atlas, gpu);
	pool_texture(&overlay->atlas, GL_R8, font->width, font->height, GL_CLAMP_TO_EDGE);
	bool made = !gpu->failed;
	font_mark_all_changed(font);
	gpu->failed = failed_before;
	return made;
}

/* Copies the rows of the font's atlas that have changed to the texture that is bound. */
static void upload_changes(struct font *font) {
	for (struct atlas_rows rows; font_next_change(font, &rows);) {
		glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.top, font->width, rows.count, GL_RED,
			GL_UNSIGNED_BYTE, rows.pixels);
	}
}

void overlay_draw(
	const struct overlay *overlay, const struct draw_list *list, struct homography map) {
	if (list->count == 0) {
		return;
	}
	glUseProgram(*overlay->program);
	const double pixel[SIDE_COUNT] = {0, 0, 1.0 / list->width, 1.0 / list->height};
	uniform_homography(LOCATION_TO_VIEWPORT, homography_then(homography_of_box(pixel), map));
	bind_texture(ATLAS_TEXTURE_UNIT, overlay->atlas.textures[0]);
	upload_changes(list->font);

	/* Replacing the whole buffer avoids waiting for the frame that last read it. */
	glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
	glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)list->count * sizeof(struct quad)),
		list->quads, GL_STREAM_DRAW);
	glBindBuffer(GL_ARRAY_BUFFER, 0);

	glBindVertexArray(overlay->vertex_array);
	glEnable(GL_BLEND);
	glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
	glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, list->count);
	glBlendFunc(GL_ONE, GL_ZERO);
	glDisable(GL_BLEND);
	glBindVertexArray(0);
	glActiveTexture(GL_TEXTURE0);
}
