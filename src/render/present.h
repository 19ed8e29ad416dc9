/*
 * From the decks' pictures to the screens. The last pass crossfades the decks in linear light,
 * shows what the flash limiter holds, and turns each screen's part of the wall into its signal.
 */
#pragma once

#include "render/canvas.h"
#include "render/constants.h"
#include "render/limiter.h"
#include "render/screen.h"

extern const struct pass_list present_passes;

struct presenter {
	struct limiter limiter;
	struct screen_textures textures;
	int width, height; /* of the wall */
};

/* What one frame of the wall is made of. */
struct composition {
	union {
		struct mix_input decks[DECKS_MAX];
		struct mix_input layers[DECKS_MAX];
	};
	union {
		int deck_count;
		int layer_count;
	};
	double progress; /* of the crossfade from the first deck to the second, 0..1 */
	bool dissolve; /* the pictures' structure decides which pixels change first */
	double dim; /* takes this share of the light from the whole wall */
	int64_t elapsed; /* ns since the last frame that was drawn */
	bool limit_flashes;
};

/* For an upright wall. Sets gpu->failed on failure. Call presenter_finish either way. */
void presenter_init(struct presenter *presenter, struct gpu *gpu, int width, int height);
/* Also safe on a presenter that is all zeros. */
void presenter_finish(struct presenter *presenter);
/* Takes the screens' masks, and builds what their views need. Sets gpu->failed on failure. */
void presenter_load(struct presenter *presenter, const struct layout *layout);

/*
 * Begins the next frame, once for all screens, and runs the flash limiter on it. The limiter never
 * holds the first frame that it sees, nor the first after a frame without `limit_flashes`.
 */
void presenter_advance(struct presenter *presenter, const struct composition *composition);
/* Draws one view of the frame that was begun with `composition`. It may be called many times. */
void presenter_show(struct presenter *presenter, const struct composition *composition,
	const struct screen_view *view, const struct screen_target *target);
/* Begins a frame and draws the whole wall, at the wall's own size. */
void presenter_draw(
	struct presenter *presenter, const struct composition *composition, GLuint framebuffer);

/* Builds it if need be. 0, and sets gpu->failed, if it cannot. */
GLuint presenter_program(struct presenter *presenter, enum shaping shaping, int decks);
