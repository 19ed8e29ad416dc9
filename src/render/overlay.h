/* Blends a draw list over the finished picture, in one draw that touches only its quads. */
#pragma once

#include "display/projection.h"
#include "gpu/pool.h"
#include "render/draw_list.h"

struct overlay {
	struct gpu *gpu;
	struct pool atlas;
	GLuint program, vertex_array, buffer;
};

/* Logs why and returns false on failure. Call overlay_finish either way. */
bool overlay_init(struct overlay *overlay, struct gpu *gpu);
/* Also safe on one that is all zeros. */
void overlay_finish(struct overlay *overlay);

/* Takes the atlas of the font that draw lists will use. Logs why and returns false on failure. */
bool overlay_set_font(struct overlay *overlay, const struct font *font);

/*
 * Draws into the framebuffer and viewport that are bound, as after presenting. `map` leads there
 * from the draw list, taken as 0..1. Blending is left off, and no vertex array bound.
 */
void overlay_draw(
	const struct overlay *overlay, const struct draw_list *list, struct homography map);
