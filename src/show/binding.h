/* One line of a playlist's `controls`: a control on some device, and what it moves. */
#pragma once

#include <stdbool.h>

#include "sim/system.h"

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

enum action {
	ACTION_NEXT,
	ACTION_PREVIOUS,
	ACTION_HOLD,
	ACTION_QUIT,
	ACTION_NONE, /* takes a key away from its built-in action */
};

enum binding_kind {
	BINDING_PARAM,
	BINDING_ACTION,
	BINDING_MACRO, /* accepted and kept, but moves nothing yet */
};

struct binding {
	struct source source;
	enum binding_kind kind;
	const char *target; /* as a playlist names it, such as "slime.speed" or "next" */
	enum action action; /* BINDING_ACTION only */
	int steps; /* SOURCE_RELATIVE only: from one end of the range to the other, or to each action */

	/* BINDING_PARAM only. */
	const struct system *system; /* NULL for a common parameter in every system */
	int index; /* into a preset's values */
	const struct param *param;
	double from, to; /* the values at the two ends of the control's travel */
};
