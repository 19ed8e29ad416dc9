/* Identifies one knob, fader, key or axis on a MIDI or evdev device. */
#pragma once

#include <stdbool.h>

enum source_kind {
	SOURCE_MIDI_CC,
	SOURCE_MIDI_CC14, /* the code is that of the coarse half, 0..31 */
	SOURCE_MIDI_NRPN,
	SOURCE_MIDI_NOTE,
	SOURCE_MIDI_KEY_PRESSURE,
	SOURCE_MIDI_ONE_PROGRAM, /* a button that sends this program */
	/* These three have code 0. */
	SOURCE_MIDI_PRESSURE,
	SOURCE_MIDI_PROGRAM,
	SOURCE_MIDI_BEND,
	/* The rest are evdev's. */
	SOURCE_KEY,
	SOURCE_RELATIVE,
	SOURCE_ABSOLUTE,
};

struct control_source {
	enum source_kind kind;
	int channel; /* MIDI only: 1..16, or 0 for any */
	int code; /* controller, note or program number, or the evdev code */
};

static inline bool source_is_midi(const struct control_source *control) {
	return control->kind < SOURCE_KEY;
}

static inline bool source_equal(const struct control_source *a, const struct control_source *b) {
	return a->kind == b->kind && a->channel == b->channel && a->code == b->code;
}

/* EV_KEY, EV_REL or EV_ABS, for a control that is not MIDI. */
int source_evdev_type(const struct control_source *control);
/* Such as "REL_DIAL"; NULL for a MIDI control, or a code that has no name. */
const char *source_evdev_name(const struct control_source *control);
