/* One line of a playlist's `controls`: a control on some device, and what it moves. */
#pragma once

#include "show/control_id.h"
#include "show/target.h"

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
	struct control_id control;
	const char *device; /* part of a device's name; NULL for any */
	struct target_ref target;
	enum encoding encoding;
	enum takeover takeover;
	enum button button;
	bool invert;
	bool by_position; /* BTN_NORTH is the top button and BTN_WEST the left one, on any gamepad */
	double dead_zone; /* as a share of the way from the centre to each end */
	int steps; /* from one end of the range to the other, or to each action; 0 if it counts none */
	/* The rest apply only to a target that has a value. */
	double from, to; /* the values at the two ends of the control's travel */
	enum param_curve curve;
};

/* A binding with the defaults for every other setting. */
struct binding binding_default(
	struct control_id control, enum encoding encoding, const struct target_ref *target);
bool binding_equal(const struct binding *a, const struct binding *b);
/* Returns 0 if the binding counts no steps. */
int binding_default_steps(const struct binding *binding);
static inline bool binding_fires(const struct binding *binding, enum action action) {
	return binding->target.kind == TARGET_ACTION && binding->target.index == (int)action;
}

/* Whether its control sends steps. */
bool binding_is_endless(const struct binding *binding);
/* Whether its control has a position, which its target follows. */
bool binding_slides(const struct binding *binding);
/* Whether its target is a plain `entry` or `cue`, so that the control's value picks the entry. */
bool binding_chooses(const struct binding *binding);
/* Whether its control can operate its target: a button cannot choose an entry. */
bool binding_is_workable(const struct binding *binding);
