/*
 * Renders a show to a still, to numbered PNGs or to a video.
 *
 * It writes the frames after `start`, up to and including `start + duration`. The last frame
 * therefore shows the same moment however the time is split between the two, and at any frame rate
 * that has a frame at that moment.
 */
#pragma once

#include "offline/config.h"
#include "show/load.h"

struct film_config {
	struct offline_config offline;
	int64_t duration; /* ns */
	const char *output; /* see offline/files/frame_writer.h */
	const char *dump; /* a .csv file for the last frame's agents, a .obj for its mesh, or NULL */
	const char *audio; /* a sound file for the modulators to follow, or NULL */
};

/* Prints any error, and returns an enum exit_status. */
int film_render(const struct film_config *config, const struct show_request *request);
