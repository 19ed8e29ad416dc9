/* The live loop: joins an output, the player, the playlist, controllers, the socket and systemd. */
#pragma once

#include "gpu/quality.h"
#include "live/reloader.h"
#include "output/window/window.h"

struct live_config {
	struct reloader_config playlist;
	struct display_config display; /* what is set here beats the playlist */
	int width, height; /* a mode that beats only the playlist's; 0 for none */
	int screen; /* as in struct player_config */
	bool aligns; /* it starts with the test grid, and ends with it */
	bool aligns_service; /* the corners are saved where the service will find them */
	bool offscreen;
	const struct window_system *windows; /* if not NULL, the size above is that of a window */
	const char *socket; /* NULL for the default */
	const char *shader_dir; /* to watch, or NULL */
	uint64_t seed;
	bool seed_is_random;
	const struct quality *quality;
	int64_t limit; /* ns after which to stop */
};

enum live_end {
	LIVE_DONE,
	LIVE_FAILED,
	LIVE_BAD_PLAYLIST,
};

/* Plays until it is told to stop, or cannot go on. Has logged why, if so. */
enum live_end live_run(const struct live_config *config);
