/*
 * Live playing. It creates the output, the player and every part around them, such as the
 * controllers, the control socket and the overlay, and runs them all from one event loop.
 */
#pragma once

#include "gpu/quality.h"
#include "live/playlist/reloader.h"
#include "live/screens.h"

struct live_config {
	struct reloader_config playlist;
	struct screen_options output;
	bool aligns; /* start in the alignment mode, and exit when that mode ends */
	bool aligns_service; /* save the corners where the service will find them */
	const char *socket; /* the control socket's path; NULL for the default */
	const char *shader_dir; /* a folder of shaders to watch, or NULL */
	uint64_t seed;
	bool seed_is_random;
	const struct quality *quality;
	enum drawing drawing;
	int64_t limit; /* ns of playing after which to stop */
};

enum live_end {
	LIVE_DONE,
	LIVE_FAILED,
	LIVE_BAD_PLAYLIST,
};

/* Plays until it is told to stop, or cannot go on. The reason for a failure has been logged. */
enum live_end live_run(const struct live_config *config);
