/* One line of a playlist's `controls`: a control on some device, and what it moves. */
#pragma once

#include <stdbool.h>

#include "show/target.h"

enum source_kind {
	SOURCE_MIDI_CC,
	SOURCE_MIDI_NOTE,
	SOURCE_KEY,
	SOURCE_RELATIVE,
	SOURCE_ABSOLUTE,
};

struct source {
	enum source_kind kind;
	int channel; /* MIDI only: 1..16, or 0 for any */
	int code; /* controller or note number, or the evdev code */
};

/* Such as "REL_DIAL"; NULL for a MIDI source. */
const char *source_evdev_name(const struct source *source);

struct binding {
	struct source source;
	struct target_ref ref;
	const char *target; /* as a playlist names it, such as "slime.speed" or "next" */
	int steps; /* SOURCE_RELATIVE only: from one end of the range to the other, or to each action */
	double from, to; /* the values at the two ends of the control's travel; not for an action */
};
