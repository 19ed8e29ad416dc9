/*
 * Keeps a sequencer on its show's timeline, for `playback.sync = "clock"`. It takes the time as an
 * argument, in ns since 1970, and allocates nothing. With any other show it only notes the time.
 *
 * A fade that starts late runs faster until it has caught up. A cue that is wrong, after a hold or
 * a step of the clock, is left at once by a short crossfade. A detour, which is a cue that someone
 * chose or that stands in for a bad one, is left at the timeline's next change.
 */
#pragma once

#include "base/clock.h"
#include "schedule/sequencer.h"

/* A clock or an age that is further out than this is not worth catching up by hurrying. */
#define SYNC_FAR (60 * NS_PER_SECOND)
#define SYNC_NO_AGE (-1)

struct sync {
	int64_t time; /* the clock, without the jitter of when it is read */
	bool adrift; /* it has been stepped far, and that has not been acted on */
	uint64_t serial; /* of the current cue, to which the rest applies */
	bool detour;
	bool planned;
	int64_t goal, change; /* the place that is planned, and when its fade is to begin */
};

struct sync_view {
	bool active; /* the show has a timeline; if not, only `time` and the ages are filled in */
	bool in_step;
	int64_t time;
	int64_t place; /* the timeline's */
	int64_t remaining; /* ns until its next change; INT64_MAX if there is none */
	/* ns since the timeline began to fade each cue in. SYNC_NO_AGE if it is not near that cue. */
	int64_t current_age, incoming_age;
};

/* Puts a new sequencer straight on the right cue: in mid-fade, the one that is coming. */
void sync_start(struct sync *sync, struct sequencer *sequencer, int64_t now);
/* Before each sequencer_advance or sequencer_pass, with the same `elapsed`. */
void sync_follow(struct sync *sync, struct sequencer *sequencer, int64_t now, int64_t elapsed);
/* After sequencer_switch. */
void sync_switch(struct sync *sync, struct sequencer *sequencer, bool revision);

struct sync_view sync_view(const struct sync *sync, const struct sequencer *sequencer);
