/* Draws the grid or the grey steps on one screen, through that screen's keystone and masks. */
#include "render/pattern.h"

#include <math.h>

#include "gpu/program.h"

/* The grid's squares along the wall's short side. */
#define SQUARES 10
/* A corner this far outside the picture marks nothing. */
#define NOWHERE (-100)

/* The uniforms of shaders/render/pattern.frag. */
enum {
	LOCATION_SQUARES,
	LOCATION_MARKED,
	LOCATION_GREY,
	LOCATION_EXTENT,
};

static const struct pass pass = {.path = "render/pattern.frag", .vertex = "render/present.vert"};

const struct pass_list pattern_passes = {
	.name = "pattern", .passes = &pass, .count = 1, .textures = screen_pass_textures};

void pattern_draw(const struct screen_textures *textures, const struct pattern *pattern,
	double aspect, const struct screen_view *view, const struct screen_target *target) {
	struct screen_view shown = *view;
	if (pattern->kind == PATTERN_GRID) {
		screen_remove_edges(&shown);
		shown.projection.mask.pixels = NULL;
	}
	screen_begin(&shown, target);
	GLuint program = *programs_get(textures->pool.gpu, &pattern_passes, 0);
	if (!program) {
		return;
	}
	glUseProgram(program);
	double across = SQUARES * fmax(aspect, 1), down = across / aspect;
	glUniform2f(LOCATION_SQUARES, (float)across, (float)down);
	glUniform2f(LOCATION_EXTENT,
		(float)(across * (view->region[SIDE_RIGHT] - view->region[SIDE_LEFT])),
		(float)(down * (view->region[SIDE_BOTTOM] - view->region[SIDE_TOP])));
	const double *corner = projection_plain.keystone.corners[pattern->corner];
	glUniform2f(LOCATION_MARKED, pattern->screen == view->screen ? (float)corner[0] : NOWHERE,
		(float)corner[1]);
	glUniform1i(LOCATION_GREY, pattern->kind == PATTERN_GREY);
	screen_draw(textures, &shown, target, SHAPING_EDGED, SCREEN_MIDDLE);
	screen_draw(textures, &shown, target, SHAPING_EDGED, SCREEN_BORDER);
}
