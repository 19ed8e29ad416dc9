/* Measures runs for the governor. A run is one preset, while it plays alone at one stride. */
#pragma once

#include "player/governor/state.h"

/* Ends the run and starts another, if this frame does not belong to it. */
void run_follow(struct governor *governor, const struct governor_frame *frame);
/* Corrects the costs by what the run has shown, if there is one, and starts measuring afresh. */
void run_end(struct governor *governor);
/* Whether there is a run, with enough readings to have a peak. */
bool run_is_measured(const struct governor_run *run);

/* Adds a frame's time to the window. Returns whether that has given a new `reading`. */
bool run_add_frame(struct governor *governor, const struct governor_frame *frame);
/* Drops the frame times that have not yet become a reading. */
void run_restart_window(struct governor *governor);
