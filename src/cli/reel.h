/*
 * A show played off the clock, for `render` and `sheet`. Frame k shows the moment k / fps, and
 * every frame from 0 is stepped through, so a moment looks the same whichever frames are taken.
 */
#pragma once

#include "cli/encode.h"
#include "gpu/render_target.h"
#include "player/player.h"

struct reel {
	const struct options *options;
	struct gpu *gpu;
	struct render_target target;
	uint8_t *pixels;
	struct player *player; /* NULL until reel_load */
	int64_t modulated_from; /* ns; INT64_MAX if nothing is ever modulated */
	int64_t time; /* of the frame last advanced to */
};

/* Each of these logs why if it returns false. Call reel_finish either way. */
bool reel_init(struct reel *reel, const struct options *options, int width, int height);
/* Starts `show` afresh and warms it up. It must outlive the reel. `audio feed` may be NULL. */
bool reel_load(struct reel *reel, const struct show *show, const struct audio_feed *audio_feed);
/* Moves on to `frame`. Nothing will be taken before the frame `first`. */
bool reel_advance(struct reel *reel, int64_t frame, int64_t first);
/* The pixels last until the next call. */
bool reel_take(struct reel *reel, struct frame *frame);

void reel_finish(struct reel *reel);
