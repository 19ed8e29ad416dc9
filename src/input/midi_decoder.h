/* Sequencer events in, ours out. It opens no device. */
#pragma once

#include <alsa/asoundlib.h>

#include "input/event.h"

struct midi_decoder {
	struct event_sink sink;
	struct midi_note {
		bool held;
		unsigned char client; /* that pressed it */
	} notes[MIDI_CHANNELS][MIDI_CODES];
};

/* For midi_release_notes. */
#define MIDI_EVERY_CLIENT (-1)

/* Ignores other kinds of event, and values that MIDI cannot carry but a program can send. */
void midi_decode(struct midi_decoder *decoder, const snd_seq_event_t *message);

/* Sends the note-offs that `client` no longer can, or that were lost. */
void midi_release_notes(struct midi_decoder *decoder, int client);
