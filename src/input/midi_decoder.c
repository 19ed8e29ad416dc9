#include "input/midi_decoder.h"

static bool is_valid(unsigned channel, unsigned code, int value) {
	return channel < MIDI_CHANNELS && code < MIDI_CODES && value >= 0 && value < MIDI_CODES;
}

static void emit(
	const struct midi_decoder *decoder, enum event_kind kind, int channel, int code, int value) {
	struct event event = {.kind = kind, .channel = channel + 1, .code = code, .value = value};
	decoder->sink.handle(decoder->sink.data, &event);
}

static void decode_note(struct midi_decoder *decoder, const snd_seq_event_t *message) {
	const snd_seq_ev_note_t *note = &message->data.note;
	/* A note-off has a velocity too, which must not read as a press. */
	int velocity = message->type == SND_SEQ_EVENT_NOTEON ? note->velocity : 0;
	if (is_valid(note->channel, note->note, velocity)) {
		decoder->notes[note->channel][note->note] =
			(struct midi_note){.held = velocity > 0, .client = message->source.client};
		emit(decoder, EVENT_MIDI_NOTE, note->channel, note->note, velocity);
	}
}

void midi_decode(struct midi_decoder *decoder, const snd_seq_event_t *message) {
	const snd_seq_ev_ctrl_t *control = &message->data.control;
	if (message->type == SND_SEQ_EVENT_NOTEON || message->type == SND_SEQ_EVENT_NOTEOFF) {
		decode_note(decoder, message);
	} else if (message->type == SND_SEQ_EVENT_CONTROLLER &&
		is_valid(control->channel, control->param, control->value)) {
		emit(decoder, EVENT_MIDI_CC, control->channel, (int)control->param, control->value);
	}
}

void midi_release_notes(struct midi_decoder *decoder, int client) {
	for (int channel = 0; channel < MIDI_CHANNELS; channel++) {
		for (int code = 0; code < MIDI_CODES; code++) {
			struct midi_note *note = &decoder->notes[channel][code];
			if (note->held && (client == MIDI_EVERY_CLIENT || client == note->client)) {
				note->held = false;
				emit(decoder, EVENT_MIDI_NOTE, channel, code, 0);
			}
		}
	}
}
