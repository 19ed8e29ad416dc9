/*
 * Drives the player from the output's callbacks. It prepares the first picture, takes each frame
 * from its start to the screen, moves the show on during pauses, and puts the display to sleep
 * outside opening hours.
 */
#pragma once

#include "live/auto_quality.h"
#include "live/frame_state.h"
#include "live/playlist/playlist.h"
#include "live/snapshot.h"
#include "live/watchdog/hang_recovery.h"
#include "live/watchdog/service.h"

/* All of these must outlive the frame loop. */
struct frame_loop_config {
	struct output *output;
	bool windowed;
	struct player *player;
	struct playlist *playlist;
	struct auto_quality *quality;
	struct hang_recovery *hang_recovery;
	struct service *service;
	struct snapshots *snapshots;
	void (*failed)(void *data); /* the show cannot go on, and the log says why */
	void *data;
};

/* The points in a frame at which the other parts do their work. Give every function. */
struct frame_hooks {
	/* The output has a GPU. No frame has begun, so this may compile shaders. */
	void (*attach)(void *data, struct gpu *gpu);
	/* The GPU's context is still current, and is about to be destroyed. */
	void (*detach)(void *data);
	/* A frame is about to be simulated. Returns true if it has text, and so needs full detail. */
	bool (*advance)(void *data, int64_t elapsed);
	/* Draws over one screen's finished picture, which is still bound, or over a snapshot. */
	void (*draw)(void *data, const struct screen_target *target);
	/* A frame has reached the screen, or a pause has lasted for another tick. */
	void (*tick)(void *data, int64_t now);
	/* The frames have stopped or resumed. It is also called once when the hooks are set. */
	void (*paused)(void *data, enum output_pause pause);
};

/* Others may read `state`. Only frame_loop.c uses the rest. */
struct frame_loop {
	struct frame_loop_config config;
	const struct frame_hooks *hooks; /* or NULL */
	struct frame_state state;

	bool preparing; /* shaders are being compiled before the picture begins */
	bool precompiled; /* the shaders of this show have been compiled on this GPU */
	bool picture_overdue; /* a display was lost or awaited, so its picture must come quickly */
	bool closed; /* by the opening hours, when they were last applied */
	bool asleep; /* as last asked of the output */
	int64_t idled_until; /* the time up to which a paused show has been moved on */

	/* The frame rate is measured from this time, when this many frames had been shown. */
	int64_t rate_start;
	uint64_t rate_start_frames;
};

/*
 * Starts the output, given a `loop` of all zeros. This may prepare the first picture, but frames
 * begin only with the event loop.
 */
void frame_loop_start(struct frame_loop *loop, const struct frame_loop_config *config);
/*
 * Sets the hooks, which get the config's `data`, or with NULL removes them. If the output has a
 * GPU, the old hooks are detached from it and the new ones attached.
 */
void frame_loop_set_hooks(struct frame_loop *loop, const struct frame_hooks *hooks);

/*
 * Call a few times a second. It applies the playlist's schedule and opening hours, and while no
 * frames are drawn it moves the show on and calls `tick`. `keep_lit` keeps a closed show on screen.
 */
void frame_loop_tick(struct frame_loop *loop, int64_t now, bool keep_lit);

/* Call when the playlist has been reloaded, since it may need other shaders. */
void frame_loop_note_reload(struct frame_loop *loop);
/* Call when the player reports progress with lengthy work on `preset`, to feed the watchdogs. */
void frame_loop_note_progress(struct frame_loop *loop, const struct preset *preset);
