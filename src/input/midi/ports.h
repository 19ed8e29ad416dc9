/* Opens the ALSA sequencer, and finds the ports on it that are worth listening to. */
#pragma once

#include <alsa/asoundlib.h>

#include "input/event.h"

#define MIDI_SEQUENCER_PATH "/dev/snd/seq"
#define MIDI_NAME_SIZE 64

struct midi_port {
	snd_seq_addr_t number;
	/* Anyone may listen to it, and it is not the system's, ours, or a repeat of other ports. */
	bool source;
	char client[MIDI_NAME_SIZE], name[MIDI_NAME_SIZE], address[sizeof("255:255")];
};

/* Opens the sequencer both ways, without blocking. Returns 0 or an errno, and logs nothing. */
int midi_open_sequencer(snd_seq_t **sequencer);
/* What the user should do about an errno from midi_open_sequencer. */
const char *midi_advice(int error);

/* Returns false if there is no such port, and `port` then has its address but no names. */
bool midi_find_port(snd_seq_t *sequencer, snd_seq_addr_t number, struct midi_port *port);
void midi_each_source(
	snd_seq_t *sequencer, void (*visit)(void *data, const struct midi_port *port), void *data);

/* The port through which the device at `source` takes messages. False if it has none. */
bool midi_find_feedback_port(
	snd_seq_t *sequencer, snd_seq_addr_t source, snd_seq_addr_t *destination);

/* Its strings point into `port`. */
struct device midi_port_device(const struct midi_port *port);
