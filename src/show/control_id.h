/* Identifies one knob, fader, key or axis on a MIDI or evdev device. */
#pragma once

#include <stdbool.h>

enum control_kind {
	CONTROL_MIDI_CC,
	CONTROL_MIDI_CC14, /* the code is that of the coarse half, 0..31 */
	CONTROL_MIDI_NRPN,
	CONTROL_MIDI_NOTE,
	CONTROL_MIDI_KEY_PRESSURE,
	CONTROL_MIDI_ONE_PROGRAM, /* a button that sends this program */
	/* These three have code 0. */
	CONTROL_MIDI_PRESSURE,
	CONTROL_MIDI_PROGRAM,
	CONTROL_MIDI_BEND,
	/* The rest are evdev's. */
	CONTROL_KEY,
	CONTROL_RELATIVE,
	CONTROL_ABSOLUTE,
};

struct control_id {
	enum control_kind kind;
	int channel; /* MIDI only: 1..16, or 0 for any */
	int code; /* controller, note or program number, or the evdev code */
};

static inline bool control_id_is_midi(const struct control_id *control) {
	return control->kind < CONTROL_KEY;
}

static inline bool control_id_equal(const struct control_id *a, const struct control_id *b) {
	return a->kind == b->kind && a->channel == b->channel && a->code == b->code;
}

/* EV_KEY, EV_REL or EV_ABS, for a control that is not MIDI. */
int control_id_evdev_type(const struct control_id *control);
/* Such as "REL_DIAL"; NULL for a MIDI control, or a code that has no name. */
const char *control_id_evdev_name(const struct control_id *control);
