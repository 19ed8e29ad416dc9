/* The sound file of `render --audio`, analysed in advance for the modulators to follow. */
#pragma once

#include "control/modulation/modulation.h"

struct audio_track {
	struct audio_analysis *analyses;
	size_t count, played;
	int64_t silent_until; /* ns; INT64_MAX if the whole file is silent */
};

/* Analyses the first `length` ns of the file. Logs why and returns false on failure. */
bool audio_track_init(struct audio_track *track, const char *path, int64_t length);
/* This is also safe after a failure, and on a struct of zeros. */
void audio_track_finish(struct audio_track *track);

struct audio_feed audio_track_feed(struct audio_track *track);
