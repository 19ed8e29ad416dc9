/* A contact sheet's picture: shrunken frames in a grid, each with a caption beneath it. */
#pragma once

#include "cli/encode.h"
#include "cli/sheet_plan.h"
#include "gpu/render_target.h"
#include "render/overlay.h"

struct page {
	uint8_t *pixels; /* as in struct frame */
	int width, height;
	int tile_width, tile_height, gap, line;
	struct font *font;
	struct overlay overlay;
	struct render_target caption;
	struct draw_list *lettering;
};

/* Each of these logs why if it returns false. Call page_finish either way, while `gpu` lives. */
bool page_init(
	struct page *page, struct gpu *gpu, const struct plan *plan, int tile_width, int tile_height);
/* `frame` is at least as large as a tile, or NULL for one that could not be rendered. */
bool page_add(struct page *page, const struct tile *tile, const struct frame *frame);
void page_finish(struct page *page);

/* Where its picture is, from the top left. */
struct box page_place(const struct page *page, const struct tile *tile);
