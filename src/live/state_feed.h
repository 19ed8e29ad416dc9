/*
 * What every display of state reads, be it the status, OSC feedback or the overlay: the control
 * state, and beside it the state of the other parts. Readers change none of it.
 */
#pragma once

#include "control/state.h"
#include "live/align_mode.h"
#include "live/controllers.h"
#include "live/frame_state.h"
#include "live/playlist/playlist.h"

struct state_feed {
	struct player *player;
	const struct control *control;
	const struct playlist_state *playlist;
	const struct frame_state *frames;
	const struct align_mode *align_mode;
	const struct controllers *controllers;
	const struct toast *toast;
};
