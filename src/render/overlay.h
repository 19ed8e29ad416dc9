/* Blends a draw list over the finished picture, in one draw that touches only its quads. */
#pragma once

#include "display/projection.h"
#include "gpu/pass.h"
#include "gpu/pool.h"
#include "render/draw_list.h"

extern const struct pass_list overlay_passes;

struct overlay {
	struct gpu *gpu;
	struct pool atlas;
	const GLuint *program;
	GLuint vertex_array, buffer;
};

/* Logs why and returns false on failure. Call overlay_finish either way. */
bool overlay_init(struct overlay *overlay, struct gpu *gpu);
/* This is also safe on a struct of zeros. */
void overlay_finish(struct overlay *overlay);

/* Makes a texture for the font that draw lists will use. Logs why and returns false on failure. */
bool overlay_set_font(struct overlay *overlay, struct font *font);

/*
 * Draws into the framebuffer and viewport that are bound. `map` takes the draw list's area, as
 * 0..1, to the viewport. Afterwards blending is off, and no vertex array is bound.
 */
void overlay_draw(
	const struct overlay *overlay, const struct draw_list *list, struct homography map);
