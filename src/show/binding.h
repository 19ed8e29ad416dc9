/* One line of a playlist's `controls`: a control on some device, and what it moves. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "show/target.h"

enum source_kind {
	SOURCE_MIDI_CC,
	SOURCE_MIDI_CC14, /* the code is the coarse half's, 0..31 */
	SOURCE_MIDI_NRPN,
	SOURCE_MIDI_NOTE,
	SOURCE_MIDI_KEY_PRESSURE,
	SOURCE_MIDI_ONE_PROGRAM, /* a button that sends this program */
	/* These three have code 0. */
	SOURCE_MIDI_PRESSURE,
	SOURCE_MIDI_PROGRAM,
	SOURCE_MIDI_BEND,
	/* evdev */
	SOURCE_KEY,
	SOURCE_RELATIVE,
	SOURCE_ABSOLUTE,
};

struct control_source {
	enum source_kind kind;
	int channel; /* MIDI only: 1..16, or 0 for any */
	int code; /* controller, note or program number, or the evdev code */
};

static inline bool source_is_midi(const struct control_source *source) {
	return source->kind < SOURCE_KEY;
}

static inline bool source_equal(const struct control_source *a, const struct control_source *b) {
	return a->kind == b->kind && a->channel == b->channel && a->code == b->code;
}

/* EV_KEY, EV_REL or EV_ABS, for a source that is not MIDI. */
int source_evdev_type(const struct control_source *source);
/* Such as "REL_DIAL"; NULL for a MIDI source, or a code that has no name. */
const char *source_evdev_name(const struct control_source *source);
/* An item for `controls`, with no comma or line end. `device` may be NULL. */
void source_print_line(
	FILE *file, const struct control_source *source, const char *device, const char *target);

/* What a control's numbers mean, where that is not what its kind suggests. */
enum encoding {
	ENCODING_PLAIN,
	/* A CC that sends steps. */
	ENCODING_TWOS_COMPLEMENT,
	ENCODING_OFFSET,
	ENCODING_OFFSET_16,
	ENCODING_SIGN_MAGNITUDE,
	/* A count that rolls over, whose changes are steps: ABS_ in its range, or REL_ in 8 bits. */
	ENCODING_COUNTER,
	/* A REL_ code that sends a position, -7..7. */
	ENCODING_SHUTTLE,
};

enum takeover {
	TAKEOVER_JUMP,
	TAKEOVER_PICKUP,
	TAKEOVER_SCALED,
};

enum button {
	BUTTON_NONE, /* the control turns or slides, and its target has a value */
	BUTTON_MOMENTARY,
	BUTTON_TOGGLE, /* also any action that fires on the press */
	BUTTON_VELOCITY,
	BUTTON_UP,
	BUTTON_DOWN,
};

struct binding {
	struct control_source source;
	const char *device; /* part of a device's name; NULL for any */
	struct target_ref ref;
	enum encoding encoding;
	enum takeover takeover;
	enum button button;
	bool invert;
	bool by_position; /* BTN_NORTH is the top button and BTN_WEST the left one, on any gamepad */
	double dead_zone; /* as a share of the way from the centre to each end */
	int steps; /* from one end of the range to the other, or to each action; 0 if it counts none */
	/* Not for an action. */
	double from, to; /* the values at the two ends of the control's travel */
	enum param_curve curve;
};

/* With all else as a playlist would have it if it said no more. */
struct binding binding_default(
	struct control_source source, enum encoding encoding, const struct target_ref *target);
bool binding_equal(const struct binding *a, const struct binding *b);
int binding_default_steps(const struct binding *binding);
static inline bool binding_fires(const struct binding *binding, enum action action) {
	return binding->ref.kind == TARGET_ACTION && binding->ref.index == (int)action;
}

/* Whether its control sends steps. */
bool binding_is_endless(const struct binding *binding);
/* Whether its control has a position, which its target follows. */
bool binding_slides(const struct binding *binding);
/* Whether it is to `entry` or `cue`, where the control says which. */
bool binding_chooses(const struct binding *binding);
/* Whether its control can work its target: a button cannot choose an entry. */
bool binding_is_workable(const struct binding *binding);
