/*
 * Renders a show to a still, to numbered PNGs or to a video.
 *
 * It writes the frames after `start`, up to and including `start + duration`. The last frame
 * therefore shows the same moment however the time is split between the two, and at any frame rate
 * that has a frame at that moment.
 */
#pragma once

#include "offline/config.h"

/*
 * Prints any error, and returns an enum exit_status. The output and the dump replace earlier files
 * only when both are complete.
 */
int film_render(const struct offline_config *config);
