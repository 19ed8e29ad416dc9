/*
 * Plays a show with no display and no clock, and reads its frames back. Every frame from 0 is
 * simulated, so a moment looks the same whichever frames are read.
 */
#pragma once

#include "gpu/render_target.h"
#include "offline/audio_track.h"
#include "offline/config.h"
#include "offline/files/encode.h"
#include "player/player.h"

struct offline_renderer {
	const struct offline_config *config;
	struct gpu *gpu;
	struct render_target target;
	uint8_t *pixels;
	struct player *player; /* NULL until offline_renderer_load */
	int64_t modulated_from; /* when modulators start to act, in ns; INT64_MAX for never */
	int64_t time; /* of the current frame, in ns */
};

/* Each function logs why if it returns false. Call offline_renderer_finish either way. */
bool offline_renderer_init(struct offline_renderer *renderer, const struct offline_config *config,
	struct screen_size size);
/* Starts `show` and warms it up. Both must outlive the renderer. `track` may be NULL. */
bool offline_renderer_load(
	struct offline_renderer *renderer, const struct show *show, struct audio_track *track);
/* Moves on to `frame`. No frame before `first` will be read, so needless drawing is skipped. */
bool offline_renderer_advance(struct offline_renderer *renderer, int64_t frame, int64_t first);
/* Reads the current frame. Its pixels are valid until the next call. */
bool offline_renderer_read_frame(struct offline_renderer *renderer, struct frame *frame);

void offline_renderer_finish(struct offline_renderer *renderer);
