/* Our own client on the sequencer: a port that stamps what arrives, and one to send from. */
#pragma once

#include <alsa/asoundlib.h>

#include "input/event.h"

struct midi_client {
	snd_seq_t *sequencer; /* NULL while it is closed */
	int in, out; /* ports */
	int queue; /* runs only to stamp events; negative if the kernel has none to spare */
};

/* Returns 0 or an errno; close it either way. It receives the system's announcements. */
int midi_client_open(struct midi_client *client, const char *name);
void midi_client_close(struct midi_client *client);

/* A reading of both clocks, by which a stamp is turned into clock_now's time. */
struct midi_clocks {
	int64_t now, queue;
};

/* Read them after the messages that they are to date. */
struct midi_clocks midi_client_clocks(const struct midi_client *client);
int64_t midi_arrival(struct midi_clocks clocks, const snd_seq_event_t *message);

/* Never blocks: what a device has no room for is dropped. */
bool midi_client_send(
	const struct midi_client *client, snd_seq_addr_t destination, const struct event *event);
