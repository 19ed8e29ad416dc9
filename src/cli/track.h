/* A sound file, analysed ahead of a render. */
#pragma once

#include "control/modulation.h"

struct track {
	struct sound *sounds;
	size_t count, played;
	int64_t silent_until; /* ns; INT64_MAX if nothing in it is heard */
};

/* Reads as much as `length` ns need. Logs why and returns false if it cannot. */
bool track_init(struct track *track, const char *path, int64_t length);
/* Also safe after a failure, and on all zeroes. */
void track_finish(struct track *track);

struct audio_feed track_audio_feed(struct track *track);
