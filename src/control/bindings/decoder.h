/*
 * Decodes a device's events into movements of the controls that bindings name. One MIDI event can
 * have several meanings, because a CC may also be part of a 14-bit value or of an NRPN.
 */
#pragma once

#include "base/clock.h"
#include "display/config.h"
#include "input/event.h"
#include "show/binding.h"

/* Finds the control that sent an event, taking a CC as plain. Returns false if there is none. */
bool control_id_of_event(const struct event *event, struct control_id *id);

/* A value that a control has just sent, with its range and its dead zone (`flat`). */
struct movement {
	struct control_id control;
	int value, min, max, flat;
	int64_t time;
	bool paired; /* for a 14-bit CC: its two halves have been seen to arrive together */
	bool in_parameter; /* for a plain CC: it is also part of an NRPN or an RPN */
	int steps; /* for an NRPN: 1 for an increment and -1 for a decrement, which have no value */
};

#define PAIRED_CCS 32

/* The two halves of a 14-bit value arrive within this time. Nobody moves two controls so fast. */
#define PAIRING_TIME (4 * NS_PER_MS)

enum half {
	HALF_NONE,
	HALF_COARSE,
	HALF_FINE,
};

struct cc_pair {
	uint8_t coarse, fine;
	bool has_coarse, paired;
	enum half waiting; /* the half that came last, if the other has not joined it yet */
	int64_t time; /* of the half that came last */
};

/* What one MIDI channel has sent so far of its 14-bit values and NRPNs. Start from all zeros. */
struct midi_channel_state {
	struct cc_pair pairs[PAIRED_CCS];
	uint8_t number[2]; /* of the NRPN: its coarse and fine halves */
	bool selected, has_data;
};

/* A CC may be itself, half of a pair, and the data of an NRPN. The bindings say which it is. */
#define MEANINGS_MAX 3

/* Fills in each meaning that the event could have, plainest first, and returns their number. */
int movements_decode(struct midi_channel_state channels[MIDI_CHANNELS], const struct event *event,
	struct movement meanings[MEANINGS_MAX]);

/* Whether the event is part of an NRPN or an RPN, but gives no NRPN a value or a step. */
static inline bool meanings_are_nrpn_header(const struct movement *meanings, int count) {
	return meanings->in_parameter && meanings[count - 1].control.kind != CONTROL_MIDI_NRPN;
}

/* Converts a touch from the axes of a rotated or mirrored screen to those of the picture. */
void movement_turn_upright(struct movement *movement, struct screen_config screen);
