/* A contact sheet's picture: shrunken frames in a grid, each with a caption beneath it. */
#pragma once

#include "gpu/render_target.h"
#include "offline/files/encode.h"
#include "offline/sheet/plan.h"
#include "render/overlay.h"

struct sheet_page {
	uint8_t *pixels; /* as in struct frame */
	int width, height;
	int tile_width, tile_height, gap, line;
	struct font *font;
	struct overlay overlay;
	struct render_target caption;
	struct draw_list *draw_list;
};

/* Both log why if they return false. Call sheet_page_finish either way, while `gpu` exists. */
bool sheet_page_init(struct sheet_page *page, struct gpu *gpu, const struct sheet_plan *plan,
	int tile_width, int tile_height);
/* `frame` is at least as large as a tile, or NULL for one that could not be rendered. */
bool sheet_page_add(struct sheet_page *page, const struct tile *tile, const struct frame *frame);
void sheet_page_finish(struct sheet_page *page);

/* Where the tile's picture is on the page, in pixels from the top left. */
struct box sheet_page_tile_box(const struct sheet_page *page, const struct tile *tile);
