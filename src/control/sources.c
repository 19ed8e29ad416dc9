#include "control/sources.h"

#include <linux/input-event-codes.h>

#include "base/clock.h"
#include "base/projection.h"

/* No hand works two controls this close together. */
#define TOGETHER (4 * NS_PER_MS)
#define HALF_BITS 7
#define HALF_MAX 127
#define WIDE_MAX 16383

enum {
	CC_DATA = 6,
	CC_NRPN_FINE = 98,
	CC_NRPN_COARSE,
	CC_RPN_FINE,
	CC_RPN_COARSE,
};

bool source_of_event(const struct event *event, struct source *source) {
	static const enum source_kind kinds[] = {
		[EVENT_MIDI_CC] = SOURCE_MIDI_CC,
		[EVENT_MIDI_NOTE] = SOURCE_MIDI_NOTE,
		[EVENT_MIDI_BEND] = SOURCE_MIDI_BEND,
		[EVENT_MIDI_PRESSURE] = SOURCE_MIDI_PRESSURE,
		[EVENT_MIDI_KEY_PRESSURE] = SOURCE_MIDI_KEY_PRESSURE,
		[EVENT_MIDI_PROGRAM] = SOURCE_MIDI_ONE_PROGRAM,
		[EVENT_KEY] = SOURCE_KEY,
		[EVENT_RELATIVE] = SOURCE_RELATIVE,
		[EVENT_ABSOLUTE] = SOURCE_ABSOLUTE,
	};
	if (event_is_timing(event->kind) || event->kind > EVENT_ABSOLUTE) {
		return false;
	}
	*source = (struct source){kinds[event->kind], event->channel, event->code};
	if (!source_is_midi(source)) {
		return event->code >= 0;
	}
	return event->channel >= 1 && event->channel <= MIDI_CHANNELS && event->code >= 0 &&
		event->code < MIDI_CODES;
}

bool source_selects_parameter(const struct source *source) {
	return source->kind == SOURCE_MIDI_CC && source->code >= CC_NRPN_FINE &&
		source->code <= CC_RPN_COARSE;
}

static void select_parameter(struct wide_channel *channel, int code, uint8_t value) {
	bool nrpn = code <= CC_NRPN_COARSE;
	if (nrpn) {
		uint8_t *half = &channel->number[code == CC_NRPN_FINE];
		/* Some devices repeat the number before each half of the data. */
		channel->data_heard &= *half == value;
		*half = value;
	}
	channel->selected = nrpn;
}

static struct movement wide(struct movement plain, enum source_kind kind, int code, int value) {
	return (struct movement){
		{kind, plain.source.channel, code}, value, .max = WIDE_MAX, .time = plain.time};
}

/* A coarse half clears the fine one. A fine half may come alone, once the coarse one is known. */
static int decode_cc(struct wide_channel *channel, struct movement meanings[MEANINGS_MAX]) {
	struct movement plain = meanings[0];
	uint8_t value = (uint8_t)(plain.value & HALF_MAX);
	int count = 1;
	if (source_selects_parameter(&plain.source)) {
		select_parameter(channel, plain.source.code, value);
	}
	bool follows_coarse = plain.source.code == channel->last_code + PAIRED_CCS &&
		plain.time - channel->last_time < TOGETHER;
	channel->last_code = plain.source.code;
	channel->last_time = plain.time;
	if (plain.source.code >= 2 * PAIRED_CCS) {
		return count;
	}
	int pair = plain.source.code % PAIRED_CCS;
	bool coarse = plain.source.code == pair;
	int fine = coarse ? 0 : value;
	if (coarse) {
		channel->coarse[pair] = value;
		channel->coarse_heard |= 1U << pair;
	}
	if (channel->coarse_heard >> pair & 1) {
		channel->paired |= (uint32_t)follows_coarse << pair;
		meanings[count] =
			wide(plain, SOURCE_MIDI_CC14, pair, channel->coarse[pair] << HALF_BITS | fine);
		meanings[count++].paired = channel->paired >> pair & 1;
	}
	if (pair == CC_DATA && channel->selected && (coarse || channel->data_heard)) {
		channel->data = coarse ? value : channel->data;
		channel->data_heard = true;
		meanings[count++] =
			wide(plain, SOURCE_MIDI_NRPN, channel->number[0] << HALF_BITS | channel->number[1],
				channel->data << HALF_BITS | fine);
	}
	return count;
}

int sources_decode(struct wide_channel channels[MIDI_CHANNELS], const struct event *event,
	struct movement meanings[MEANINGS_MAX]) {
	struct source source;
	if (!source_of_event(event, &source)) {
		return 0;
	}
	meanings[0] = (struct movement){source, event->value, .max = HALF_MAX, .time = event->time};
	switch (source.kind) {
	case SOURCE_MIDI_CC:
		return decode_cc(&channels[source.channel - 1], meanings);
	case SOURCE_MIDI_ONE_PROGRAM:
		meanings[1] = meanings[0];
		meanings[1].source = (struct source){SOURCE_MIDI_PROGRAM, source.channel, 0};
		return 2;
	case SOURCE_MIDI_BEND:
		meanings[0].min = MIDI_BEND_MIN;
		meanings[0].max = MIDI_BEND_MAX;
		return 1;
	case SOURCE_ABSOLUTE:
		meanings[0].min = event->min;
		meanings[0].max = event->max;
		meanings[0].flat = event->flat;
		return 1;
	default:
		return 1;
	}
}

void movement_turn_upright(struct movement *movement, struct screen_config screen) {
	int code = movement->source.code;
	if (movement->source.kind != SOURCE_ABSOLUTE || (code != ABS_X && code != ABS_Y)) {
		return;
	}
	bool sideways = screen.rotate % 180 != 0;
	bool turned_back = screen.rotate == 180 || screen.rotate == (code == ABS_X ? 90 : 270);
	bool mirrored = screen.projection && screen.projection->mirror && (code == ABS_X) != sideways;
	if (turned_back != mirrored) {
		movement->value = (int)((int64_t)movement->min + movement->max - movement->value);
	}
	if (sideways) {
		movement->source.code = code == ABS_X ? ABS_Y : ABS_X;
	}
}
