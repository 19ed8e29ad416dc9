/* From a device's events to the controls that bindings name. */
#pragma once

#include "base/display.h"
#include "input/event.h"
#include "show/binding.h"

/* The control that sent it, taking each CC by itself. False for clock and the like. */
bool source_of_event(const struct event *event, struct source *source);

/* What a control has just said. */
struct movement {
	struct source source;
	int value, min, max, flat;
	int64_t time;
	bool paired; /* of a 14-bit CC: its halves have been heard to come together */
};

#define PAIRED_CCS 32

/* What one channel has said so far of its 14-bit values. Start from all zeros. */
struct wide_channel {
	uint8_t coarse[PAIRED_CCS];
	uint32_t coarse_heard, paired; /* a bit for each */
	int last_code;
	int64_t last_time;
	uint8_t number[2]; /* of the NRPN: its coarse and fine halves */
	uint8_t data;
	bool selected, data_heard;
};

/* A CC may be itself, half of a pair, and the data of an NRPN. The bindings say which it is. */
#define MEANINGS_MAX 3

/* Fills in all that the event could mean, the plainest first, and returns how many. */
int sources_decode(struct wide_channel channels[MIDI_CHANNELS], const struct event *event,
	struct movement meanings[MEANINGS_MAX]);

/* Whether it only says which NRPN or RPN the data that follows is for. */
bool source_selects_parameter(const struct source *source);

/* A touch screen's axes are the panel's, and bindings mean the picture's. */
void movement_turn_upright(struct movement *movement, struct screen_config screen);
