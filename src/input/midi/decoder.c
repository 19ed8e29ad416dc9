/* Maps each type of sequencer message to events, and rejects values outside MIDI's ranges. */
#include "input/midi/decoder.h"

#define WIDE_CODES (MIDI_CODES * MIDI_CODES)
/* The controller that carries the low half of controller n is n plus this. */
#define LOW_HALF 32

static bool is_valid(const struct event *event) {
	return event->channel >= 1 && event->channel <= MIDI_CHANNELS && event->code >= 0 &&
		event->code < MIDI_CODES && event->value >= event->min && event->value <= event->max;
}

/* Each of these returns how many events it has made. */

static int decode_voice(
	struct event *event, enum event_kind kind, int channel, unsigned code, int value) {
	bool bend = kind == EVENT_MIDI_BEND;
	*event = (struct event){
		.kind = kind,
		.channel = channel + 1,
		.code = (int)code,
		.value = value,
		.min = bend ? MIDI_BEND_MIN : 0,
		.max = bend ? MIDI_BEND_MAX : MIDI_CODES - 1,
	};
	return is_valid(event);
}

static int decode_timing(struct event *event, enum event_kind kind, int value) {
	*event = (struct event){.kind = kind, .value = value};
	return value >= 0 && value < WIDE_CODES;
}

static int decode_cc_pair(
	struct event *events, int channel, unsigned high, unsigned low, int value) {
	bool valid = value >= 0 &&
		decode_voice(&events[0], EVENT_MIDI_CC, channel, high, value / MIDI_CODES) &&
		decode_voice(&events[1], EVENT_MIDI_CC, channel, low, value % MIDI_CODES);
	return valid ? 2 : 0;
}

static int decode_parameter(
	struct event *events, const snd_seq_ev_ctrl_t *control, unsigned high, unsigned low) {
	bool valid = decode_cc_pair(&events[0], control->channel, high, low, (int)control->param) &&
		decode_cc_pair(&events[2], control->channel, MIDI_CTL_MSB_DATA_ENTRY,
			MIDI_CTL_LSB_DATA_ENTRY, control->value);
	return valid ? MIDI_DECODED_MAX : 0;
}

int midi_decode(const snd_seq_event_t *message, struct event events[MIDI_DECODED_MAX]) {
	const snd_seq_ev_note_t *note = &message->data.note;
	const snd_seq_ev_ctrl_t *control = &message->data.control;
	switch (message->type) {
	case SND_SEQ_EVENT_NOTEON:
		return decode_voice(events, EVENT_MIDI_NOTE, note->channel, note->note, note->velocity);
	case SND_SEQ_EVENT_NOTEOFF:
		/* It has a velocity too, which must not read as a press. */
		return decode_voice(events, EVENT_MIDI_NOTE, note->channel, note->note, 0);
	case SND_SEQ_EVENT_KEYPRESS:
		return decode_voice(
			events, EVENT_MIDI_KEY_PRESSURE, note->channel, note->note, note->velocity);
	case SND_SEQ_EVENT_CONTROL14:
		if (control->param < LOW_HALF) {
			return decode_cc_pair(events, control->channel, control->param,
				control->param + LOW_HALF, control->value);
		}
		return decode_voice(
			events, EVENT_MIDI_CC, control->channel, control->param, control->value);
	case SND_SEQ_EVENT_CONTROLLER:
		return decode_voice(
			events, EVENT_MIDI_CC, control->channel, control->param, control->value);
	case SND_SEQ_EVENT_NONREGPARAM:
		return decode_parameter(
			events, control, MIDI_CTL_NONREG_PARM_NUM_MSB, MIDI_CTL_NONREG_PARM_NUM_LSB);
	case SND_SEQ_EVENT_REGPARAM:
		return decode_parameter(
			events, control, MIDI_CTL_REGIST_PARM_NUM_MSB, MIDI_CTL_REGIST_PARM_NUM_LSB);
	case SND_SEQ_EVENT_PITCHBEND:
		return decode_voice(events, EVENT_MIDI_BEND, control->channel, 0, control->value);
	case SND_SEQ_EVENT_CHANPRESS:
		return decode_voice(events, EVENT_MIDI_PRESSURE, control->channel, 0, control->value);
	case SND_SEQ_EVENT_PGMCHANGE:
		return decode_voice(
			events, EVENT_MIDI_PROGRAM, control->channel, (unsigned)control->value, control->value);
	case SND_SEQ_EVENT_CLOCK:
		return decode_timing(events, EVENT_MIDI_CLOCK, 0);
	case SND_SEQ_EVENT_START:
		return decode_timing(events, EVENT_MIDI_START, 0);
	case SND_SEQ_EVENT_CONTINUE:
		return decode_timing(events, EVENT_MIDI_CONTINUE, 0);
	case SND_SEQ_EVENT_STOP:
		return decode_timing(events, EVENT_MIDI_STOP, 0);
	case SND_SEQ_EVENT_SONGPOS:
		return decode_timing(events, EVENT_MIDI_POSITION, control->value);
	default:
		return 0;
	}
}

bool midi_encode(const struct event *event, snd_seq_event_t *message) {
	struct event sent;
	if ((event->kind != EVENT_MIDI_CC && event->kind != EVENT_MIDI_NOTE) ||
		!decode_voice(
			&sent, event->kind, event->channel - 1, (unsigned)event->code, event->value)) {
		return false;
	}
	snd_seq_ev_clear(message);
	if (event->kind == EVENT_MIDI_CC) {
		snd_seq_ev_set_controller(message, sent.channel - 1, sent.code, sent.value);
	} else {
		/*
		 * Send a note-on even for 0: several controllers switch an LED off for that, and ignore a
		 * note-off.
		 */
		snd_seq_ev_set_noteon(message, sent.channel - 1, sent.code, sent.value);
	}
	return true;
}
