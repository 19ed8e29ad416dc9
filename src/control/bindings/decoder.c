/* Pairs the halves of 14-bit CCs, follows NRPN selection, and rotates touches with the screen. */
#include "control/bindings/decoder.h"

#include <linux/input-event-codes.h>

#include "display/projection.h"

#define HALF_BITS 7
#define HALF_MAX 127
#define VALUE_14_BIT_MAX 16383

enum {
	CC_DATA = 6,
	CC_INCREMENT = 96,
	CC_DECREMENT,
	CC_NRPN_FINE,
	CC_NRPN_COARSE,
	CC_RPN_FINE,
	CC_RPN_COARSE,
};

bool control_id_of_event(const struct event *event, struct control_id *id) {
	static const enum control_kind kinds[] = {
		[EVENT_MIDI_CC] = CONTROL_MIDI_CC,
		[EVENT_MIDI_NOTE] = CONTROL_MIDI_NOTE,
		[EVENT_MIDI_BEND] = CONTROL_MIDI_BEND,
		[EVENT_MIDI_PRESSURE] = CONTROL_MIDI_PRESSURE,
		[EVENT_MIDI_KEY_PRESSURE] = CONTROL_MIDI_KEY_PRESSURE,
		[EVENT_MIDI_PROGRAM] = CONTROL_MIDI_ONE_PROGRAM,
		[EVENT_KEY] = CONTROL_KEY,
		[EVENT_RELATIVE] = CONTROL_RELATIVE,
		[EVENT_ABSOLUTE] = CONTROL_ABSOLUTE,
	};
	if (event_is_timing(event->kind) || event->kind > EVENT_ABSOLUTE) {
		return false;
	}
	*id = (struct control_id){kinds[event->kind], event->channel, event->code};
	if (!control_id_is_midi(id)) {
		return event->code >= 0;
	}
	return event->channel >= 1 && event->channel <= MIDI_CHANNELS && event->code >= 0 &&
		event->code < MIDI_CODES;
}

static void select_parameter(struct midi_channel_state *channel, int code, uint8_t value) {
	bool nrpn = code <= CC_NRPN_COARSE;
	uint8_t *half = &channel->number[code == CC_NRPN_FINE];
	/* Some devices repeat the number before each half of the data. */
	if (!nrpn || *half != value) {
		channel->has_data = false;
		channel->pairs[CC_DATA].waiting = HALF_NONE;
	}
	*half = nrpn ? value : *half;
	channel->selected = nrpn;
}

static struct movement movement_14_bit(
	struct movement plain, enum control_kind kind, int code, int value) {
	return (struct movement){
		{kind, plain.control.channel, code}, value, .max = VALUE_14_BIT_MAX, .time = plain.time};
}

static struct movement nrpn(
	const struct midi_channel_state *channel, struct movement plain, int value) {
	return movement_14_bit(
		plain, CONTROL_MIDI_NRPN, channel->number[0] << HALF_BITS | channel->number[1], value);
}

/*
 * The halves may come in either order, and a fine half may come alone. A coarse half clears the
 * fine one, unless the fine one arrived unpaired within PAIRING_TIME.
 */
static void take_half(struct cc_pair *pair, enum half half, uint8_t value, int64_t time) {
	bool completes =
		pair->waiting != HALF_NONE && pair->waiting != half && time - pair->time < PAIRING_TIME;
	if (half == HALF_FINE) {
		pair->fine = value;
	} else {
		pair->coarse = value;
		pair->has_coarse = true;
		pair->fine = completes ? pair->fine : 0;
	}
	pair->paired |= completes;
	pair->waiting = completes ? HALF_NONE : half;
	pair->time = time;
}

static int decode_half(struct midi_channel_state *channel, struct movement meanings[MEANINGS_MAX]) {
	struct movement plain = meanings[0];
	int code = plain.control.code % PAIRED_CCS;
	struct cc_pair *pair = &channel->pairs[code];
	enum half half = plain.control.code == code ? HALF_COARSE : HALF_FINE;
	take_half(pair, half, (uint8_t)(plain.value & HALF_MAX), plain.time);
	int value = pair->coarse << HALF_BITS | pair->fine;
	int count = 1;
	if (pair->has_coarse) {
		meanings[count] = movement_14_bit(plain, CONTROL_MIDI_CC14, code, value);
		meanings[count++].paired = pair->paired;
	}
	if (code == CC_DATA && channel->selected) {
		meanings[0].in_parameter = true;
		channel->has_data |= half == HALF_COARSE;
		if (channel->has_data) {
			meanings[count++] = nrpn(channel, plain, value);
		}
	}
	return count;
}

static int decode_cc(struct midi_channel_state *channel, struct movement meanings[MEANINGS_MAX]) {
	int code = meanings[0].control.code;
	if (code < 2 * PAIRED_CCS) {
		return decode_half(channel, meanings);
	}
	if (code >= CC_NRPN_FINE && code <= CC_RPN_COARSE) {
		select_parameter(channel, code, (uint8_t)(meanings[0].value & HALF_MAX));
		meanings[0].in_parameter = true;
	} else if ((code == CC_INCREMENT || code == CC_DECREMENT) && channel->selected) {
		/* Their value means nothing, by the MIDI Association's RP-018. */
		meanings[0].in_parameter = true;
		meanings[1] = nrpn(channel, meanings[0], 0);
		meanings[1].steps = code == CC_INCREMENT ? 1 : -1;
		return 2;
	}
	return 1;
}

int movements_decode(struct midi_channel_state channels[MIDI_CHANNELS], const struct event *event,
	struct movement meanings[MEANINGS_MAX]) {
	struct control_id id;
	if (!control_id_of_event(event, &id)) {
		return 0;
	}
	meanings[0] = (struct movement){id, event->value, .max = HALF_MAX, .time = event->time};
	switch (id.kind) {
	case CONTROL_MIDI_CC:
		return decode_cc(&channels[id.channel - 1], meanings);
	case CONTROL_MIDI_ONE_PROGRAM:
		meanings[1] = meanings[0];
		meanings[1].control = (struct control_id){CONTROL_MIDI_PROGRAM, id.channel, 0};
		return 2;
	case CONTROL_MIDI_BEND:
		meanings[0].min = MIDI_BEND_MIN;
		meanings[0].max = MIDI_BEND_MAX;
		return 1;
	case CONTROL_ABSOLUTE:
		meanings[0].min = event->min;
		meanings[0].max = event->max;
		meanings[0].flat = event->flat;
		return 1;
	default:
		return 1;
	}
}

void movement_turn_upright(struct movement *movement, struct screen_config screen) {
	int code = movement->control.code;
	if (movement->control.kind != CONTROL_ABSOLUTE || (code != ABS_X && code != ABS_Y)) {
		return;
	}
	bool sideways = screen.rotate % 180 != 0;
	bool axis_reversed = screen.rotate == 180 || screen.rotate == (code == ABS_X ? 90 : 270);
	bool mirrored = screen.projection && screen.projection->mirror && (code == ABS_X) != sideways;
	if (axis_reversed != mirrored) {
		movement->value = (int)((int64_t)movement->min + movement->max - movement->value);
	}
	if (sideways) {
		movement->control.code = code == ABS_X ? ABS_Y : ABS_X;
	}
}
