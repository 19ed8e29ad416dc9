/* From a device's events to the controls that bindings name. */
#pragma once

#include "base/clock.h"
#include "display/config.h"
#include "input/event.h"
#include "show/binding.h"

/* The control that sent it, taking each CC by itself. False for clock and the like. */
bool source_of_event(const struct event *event, struct control_source *source);

/* What a control has just said. */
struct movement {
	struct control_source source;
	int value, min, max, flat;
	int64_t time;
	bool paired; /* of a 14-bit CC: its halves have been heard to come together */
	bool in_parameter; /* of a plain CC: it is part of an NRPN or an RPN, to whoever reads those */
	int steps; /* of an NRPN: 1 for an increment and -1 for a decrement, which have no value */
};

#define PAIRED_CCS 32

/* The two halves of a 14-bit value come within this time. No hand works two controls so fast. */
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

/* What one channel has said so far of its 14-bit values. Start from all zeros. */
struct midi_channel_state {
	struct cc_pair pairs[PAIRED_CCS];
	uint8_t number[2]; /* of the NRPN: its coarse and fine halves */
	bool selected, has_data;
};

/* A CC may be itself, half of a pair, and the data of an NRPN. The bindings say which it is. */
#define MEANINGS_MAX 3

/* Fills in all that the event could mean, the plainest first, and returns how many. */
int movements_decode(struct midi_channel_state channels[MIDI_CHANNELS], const struct event *event,
	struct movement meanings[MEANINGS_MAX]);

/* Whether the event is part of an NRPN or an RPN, but gives no NRPN a value or a step. */
static inline bool meanings_are_nrpn_header(const struct movement *meanings, int count) {
	return meanings->in_parameter && meanings[count - 1].source.kind != SOURCE_MIDI_NRPN;
}

/* A touch screen's axes are the panel's, and bindings mean the picture's. */
void movement_turn_upright(struct movement *movement, struct screen_config screen);
