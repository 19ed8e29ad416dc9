/*
 * From the decks' pictures to the screens. The last pass crossfades the decks in linear light,
 * shows what the flash limiter holds, and turns each screen's part of the wall into its signal.
 */
#pragma once

#include "render/canvas.h"
#include "render/grade.h"
#include "render/limiter.h"
#include "render/screen.h"

extern const struct pass_list present_passes;

struct presenter {
	struct gpu *gpu;
	struct limiter limiter;
	struct grade grade;
	struct screen_textures textures;
	int width, height; /* of the wall */
	/* A bit for each kind of view that presenter_show_live has drawn, and has primed. */
	unsigned kinds_shown, kinds_primed;
};

/* For an upright wall. Sets gpu->failed on failure. Call presenter_finish either way. */
void presenter_init(struct presenter *presenter, struct gpu *gpu, int width, int height);
/* Also safe on a presenter that is all zeros. */
void presenter_finish(struct presenter *presenter);
/* Uploads the masks of the layout's screens. Logs why and returns false on failure. */
bool presenter_load_masks(struct presenter *presenter, const struct layout *layout);
/*
 * Waits for the programs that the layout's views need, and for a `live` show primes them too. Logs
 * why and returns false if one does not compile.
 */
bool presenter_compile(struct presenter *presenter, const struct layout *layout, bool live);

/*
 * Begins the next frame, once for all screens, and runs the flash limiter on it. The limiter never
 * holds the first frame that it sees, nor the first after a frame without `limit_flashes`.
 */
void presenter_advance(struct presenter *presenter, const struct composition *composition);
/* Draws one view of the frame that was begun with `composition`. It may be called many times. */
void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target);
/*
 * The same, but it never waits for the compiler. Until their programs are ready, the picture is
 * shown without the view's mask, or without its keystone and edges.
 */
void presenter_show_live(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target);
/* Begins a frame and draws the whole wall, at the wall's own size. */
void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer);
