/* A value that belongs to no preset: a macro, the master brightness or the master speed. */
#pragma once

#include "control/params/knob.h"
#include "show/show.h"

/* The macros come first, in the order of enum macro. */
enum {
	FADER_BRIGHTNESS = MACRO_COUNT + MASTER_BRIGHTNESS,
	FADER_SPEED = MACRO_COUNT + MASTER_SPEED,
	FADER_COUNT,
};

struct fader {
	struct knob knob;
	const struct param *param; /* NULL until the first fader_load */
	double written; /* the value in the playlist */
	double rest; /* the value that it relaxes to: the written one, or the last one that was set */
};

/* The index of the target's fader, or -1 if the target has none. */
int fader_index_of(const struct target_ref *target);
/* Takes the show's value for the fader with this index. Returns whether that is a change. */
bool fader_load(struct fader *fader, int index, const struct show *show);
/* The value in this frame, before modulators. */
double fader_value(const struct fader *fader);
