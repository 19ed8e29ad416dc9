/*
 * Listens to every MIDI source on the ALSA sequencer, present or plugged in later, and to whatever
 * another program connects or sends to the port Throng:0.
 */
#pragma once

#include <systemd/sd-event.h>

#include "input/event.h"

struct midi;

/*
 * With no sequencer, or no permission, this logs the fix once and keeps trying. It returns NULL
 * only if memory has run out, and the other functions accept that NULL. `name` is
 * the ALSA client's, and is not copied.
 */
struct midi *midi_create(sd_event *loop, struct event_sink sink, const char *name);
void midi_destroy(struct midi *midi);

/* Handles the events that have arrived, so that they show in the next frame. */
void midi_poll(struct midi *midi);

/* Asks the sink again about every device. Those still wanted stay attached. */
void midi_reconsider(struct midi *midi);
