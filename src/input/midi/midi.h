/*
 * Every MIDI source on the ALSA sequencer, present or plugged in later, and whatever another
 * program connects or sends to our port, Throng:0.
 */
#pragma once

#include <systemd/sd-event.h>

#include "input/event.h"

struct midi;

/*
 * With no sequencer, or no permission, this names the fix once and keeps trying. NULL only if
 * memory has run out; every other function takes that too.
 */
struct midi *midi_create(sd_event *loop, struct event_sink sink);
/* The same under another client name than the player's. `name` must outlive it. */
struct midi *midi_create_named(sd_event *loop, struct event_sink sink, const char *name);
void midi_destroy(struct midi *midi);

/* Takes what has arrived, so that it shows in the frame that is about to be made. */
void midi_poll(struct midi *midi);

/* Asks the sink again about every device. Those still wanted stay attached. */
void midi_reconsider(struct midi *midi);
