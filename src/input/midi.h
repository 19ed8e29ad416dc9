/* Every MIDI source on the ALSA sequencer, present or plugged in later. */
#pragma once

#include <systemd/sd-event.h>

#include "input/event.h"

struct midi;

/*
 * With no sequencer, or no permission, this names the fix once and keeps trying. If nothing is
 * bound to MIDI it opens nothing. NULL only if memory has run out.
 */
struct midi *midi_create(sd_event *loop, struct event_sink sink);
void midi_destroy(struct midi *midi);

/* Asks the sink again about every device. Those still wanted stay attached. `midi` may be NULL. */
void midi_reconsider(struct midi *midi);
/* The same, but all are detached from the old sink and attached to this one, without reopening. */
void midi_set_sink(struct midi *midi, struct event_sink sink);

/* Names each device that is listened to. `midi` may be NULL. */
void midi_each_device(struct midi *midi, void (*visit)(void *data, const char *name), void *data);
