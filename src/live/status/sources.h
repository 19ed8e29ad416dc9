/* The parts that the status reports on. It reads them, and changes none. */
#pragma once

#include "live/controllers.h"
#include "live/osc/server.h"
#include "live/overlay/ui.h"
#include "live/status/dark_screen.h"

/* What the status says while the built-in presets play in place of the playlist's. */
#define STATUS_NO_PRESET_RUNS \
	"no preset of the playlist runs on this GPU; see `journalctl -u throng`"

struct status_sources {
	struct player *player;
	const struct playlist_state *playlist;
	const struct frame_state *frames;
	const struct dark_screen *dark_screen;
	const struct align_mode *align_mode;
	const struct hangs *hangs;
	const struct governor *governor;
	const struct controllers *controllers;
	const struct osc_server *osc;
	const struct ui *ui;
	const char *quality_tier;
	int64_t started; /* on the monotonic clock */
};
