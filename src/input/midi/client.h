/* Throng's ALSA sequencer client: an input port that timestamps events, and an output port. */
#pragma once

#include <alsa/asoundlib.h>

#include "input/event.h"

struct midi_client {
	snd_seq_t *sequencer; /* NULL while it is closed */
	int in, out; /* ports */
	int queue; /* runs only to stamp events; negative if the kernel has none to spare */
};

/* Returns 0 or an errno; close it either way. The client hears of ports that come and go. */
int midi_client_open(struct midi_client *client, const char *name);
void midi_client_close(struct midi_client *client);

/* The monotonic clock and the queue's clock at one moment, for converting timestamps. */
struct midi_clocks {
	int64_t now, queue;
};

/* Read the clocks after the messages whose times are to be converted. */
struct midi_clocks midi_client_clocks(const struct midi_client *client);
int64_t midi_arrival(struct midi_clocks clocks, const snd_seq_event_t *message);

/* Never blocks: what a device has no room for is dropped. */
bool midi_client_send(
	const struct midi_client *client, snd_seq_addr_t destination, const struct event *event);
